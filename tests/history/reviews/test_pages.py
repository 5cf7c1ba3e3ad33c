"""The review beside the replay, and the check of the deal."""

import re

import pytest

from games import actions
from games.engine.pieces import piece_name
from games.engine.shuffle import seed_hash
from games.history.reviews.models import Review
from games.jobs.sweep import sweep_all
from games.models import Game
from tests.playing import play, start_game


@pytest.fixture(params=["card", "board"])
def game(request, ada, ben, deal_from):
    deal_from("a-known-seed")
    return play(start_game(ada, ben, rules=request.param), 6)


@pytest.mark.slow
def test_the_review_is_pending_and_then_shows_the_best_move_on_request(client, game, ada):
    actions.resign(game.pk, ada)
    assert "being worked out" in client.get(f"/games/{game.pk}/moves/1/?best").text
    sweep_all()
    miss = max(Review.objects.get().verdicts, key=lambda verdict: verdict.missed)
    url = f"/games/{game.pk}/moves/{miss.number}/"
    assert f"missed {miss.missed} points" in client.get(url).text
    assert f'href="{url}?best"' in client.get(url).text
    new = re.findall(r'aria-label="(\w+): (\d)[^"]*, new"', client.get(f"{url}?best").text)
    assert {f"{cell}={number}" for cell, number in new} == set(miss.best_move.split())


def test_the_deal_is_shown_and_checked_only_once_the_game_is_revealed(client, game, ada):
    url = f"/games/{game.pk}/deal/"
    running = client.get(url).text
    Game.objects.update(is_sealed=True)
    actions.resign(game.pk, ada)
    assert client.get(url).status_code == 404
    client.force_login(ada)
    for page in (running, client.get(url).text):
        assert seed_hash(game.seed) in page
        assert game.seed not in page
        assert "data-piece" not in page

    actions.reveal(Game.objects.all())
    page = client.get(url).text
    assert game.seed in page
    assert "gives exactly the deal" in page
    dealt = [piece_name(piece) for stacks in game.rules.deal(game.seed, 2) for stack in stacks for piece in stack]
    assert re.findall('data-piece="(.*?)"', page) == dealt

    Game.objects.update(seed="another")
    assert "does not give the deal" in client.get(url).text
