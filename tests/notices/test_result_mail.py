import re

import pytest

from games import actions
from games.history.ratings import updating
from games.history.ratings.models import Rating
from games.history.reviews import work
from games.history.reviews.analysis import account, analyse
from games.inbox.parsing import read_reply
from games.models import Game
from tests.mailing import collect, only
from tests.playing import fresh, play, start_game


def result_for(player, game, loser):
    play(game, 10)
    actions.resign(game.pk, loser)
    return only(collect(), "finished", player)


@pytest.mark.slow
def test_it_tells_the_story_before_any_worker_has(ada, ben, game):
    mail = result_for(ada, game, ben)

    verdicts = analyse(fresh(game).record())
    own = [verdict for verdict in verdicts if verdict.seat == 0]
    misses = [int(best) - int(got) for got, best in re.findall(r"scored (\d+), where .* scored (\d+)", mail.text)]
    figures = account(verdicts, 0)
    assert misses == sorted((verdict.missed for verdict in own), reverse=True)[:3]
    assert f"In move {max(own, key=lambda verdict: verdict.points).number} you laid" in mail.text
    assert ["Ada", str(figures.play), f"{figures.luck:+}", str(figures.total)] in map(str.split, mail.text.splitlines())
    assert f"Rating: {Rating.objects.get(player=ada).value}\n" in mail.text
    assert not re.search("[0-9a-f]{64}|SHA", mail.text)
    for line in mail.text.splitlines():
        assert read_reply(f"From: a@example.org\n\n{line}\n".encode()).kind == "nothing", line


@pytest.mark.slow
def test_a_later_game_shows_how_the_rating_changed(ada, ben, game):
    result_for(ada, game, ben)
    before = Rating.objects.get(player=ada).value

    mail = result_for(ada, start_game(ada, ben), ada)

    after = Rating.objects.get(player=ada).value
    assert f"Rating: {after} (-{before - after})" in mail.text


def test_it_comes_when_review_and_rating_fail(ada, ben, game, monkeypatch):
    def fail(*_given):
        raise RuntimeError

    monkeypatch.setattr(work, "analyse", fail)
    monkeypatch.setattr(updating, "take_step", fail)

    mail = result_for(ada, game, ben)

    assert "You won!" in mail.text
    assert not re.search("Luck|misses|Rating", mail.text)


@pytest.mark.parametrize("reader", [0, 1])
def test_a_sealed_game_gives_nothing_away(ada, ben, game, reader):
    Game.objects.update(is_sealed=True)

    mail = result_for((ada, ben)[reader], game, ben)

    assert not re.search(f"Luck|misses|would have|Rating|{game.seed}", mail.text)
