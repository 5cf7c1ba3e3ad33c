"""Laying moves freely in a revealed game, and asking bot-strong."""

import re
from dataclasses import replace
from html import unescape
from random import Random
from threading import BoundedSemaphore

import pytest

from games import actions
from games.bots import strong
from games.engine.notation import read_move, write_move
from games.engine.replay import replay
from games.history import variations
from games.history.variations import variation_from
from games.models import Game
from tests.playing import fresh, play, play_out, start_game


@pytest.fixture
def over(game, ben):
    return fresh(actions.resign(play(game, 4).pk, ben))


def url(game, number):
    return f"/games/{game.pk}/moves/{number}/explore/"


def advised(page):
    return read_move(re.search(r"would lay <code>(.*?)</code>", page.text)[1])


def test_moves_are_laid_shared_and_taken_back(over, client):
    position, addresses, line = replay(over.record()).turns[2].before, [url(over, 2)], []
    assert url(over, 2) in client.get(f"/games/{over.pk}/moves/3/").text
    for _ in range(3):
        move = position.legal_moves()[-1]
        addresses.append(client.get(url(over, 2), {"line": ",".join(line), "move": write_move(move)}).url)
        position, line = position.play(move).after, [*line, write_move(move)]

    page = client.get(addresses[-1]).text
    assert dict(re.findall(r'aria-label="([A-Z]+\d+): (\d)', page)) == {
        str(c): str(n) for c, n in position.grid.items()
    }
    assert unescape(re.search(r'href="([^"]*)">Take a move back', page)[1]) == addresses[-2]
    assert f'{addresses[-1]}">' in unescape(page)
    preview = client.get(f"{url(over, 2)}preview/", {"line": ",".join(line[:2]), "move": line[2]})
    assert (preview.status_code, over.moves.count()) == (200, 4)


def test_bad_input_is_explained_and_loses_no_move(over, client, monkeypatch):
    good = over.moves.get(turn=2).text
    cut = client.get(url(over, 1), {"line": f"{good},M5"})
    assert (cut.status_code, "as far as it goes" in cut.text, f'value="{good}"' in cut.text) == (422, True, True)
    illegal = client.get(url(over, 1), {"line": good, "move": good})
    assert (illegal.status_code, f'name="line" value="{good}"' in illegal.text) == (422, True)
    assert client.get(url(over, 5)).status_code == 404
    monkeypatch.setattr(variations, "MOST_MOVES", 1)
    assert "up to 1 moves" in client.get(url(over, 1), {"line": good, "move": over.moves.get(turn=3).text}).text


def test_the_bot_answers_from_the_seats_own_view_and_in_a_child(over, client, monkeypatch):
    jobs = []
    monkeypatch.setattr(variations.ADVICE_CHILD, "compute", lambda job: jobs.append(job) or job())
    view = replay(over.record()).turns[3].before.view(1)
    assert set(advised(client.get(url(over, 3), {"ask": ""}))) == set(strong.choose(view, Random(0)))
    assert jobs[0].args[0] == view


@pytest.mark.slow
def test_questions_are_limited(over, ada, client, settings, monkeypatch):
    settings.RATE_LIMITS = True
    monkeypatch.setattr(variations, "QUESTIONS", replace(variations.QUESTIONS, most=1))
    first, second = (client.get(url(over, 3), {"ask": ""}) for _ in range(2))
    assert (first.status_code, second.status_code, "Retry-After" in second) == (200, 429, True)
    client.force_login(ada)
    with monkeypatch.context() as busy:
        busy.setattr(variations, "ASKERS", BoundedSemaphore(0))
        assert "thinking for someone else" in client.get(url(over, 3), {"ask": ""}).text
    assert client.get(url(over, 3), {"ask": ""}).status_code == 200


@pytest.mark.parametrize("state", [{"status": "playing"}, {"is_sealed": True}])
def test_nothing_answers_while_the_deal_is_played(over, ada, client, state):
    Game.objects.update(**state)
    client.force_login(ada)
    for path in (url(over, 0), f"{url(over, 4)}?ask", f"{url(over, 0)}preview/?move={over.moves.first().text}"):
        assert client.get(path).status_code == 403


def test_a_private_game_stays_private(over, cleo, client):
    Game.objects.update(is_public=False)
    client.force_login(cleo)
    assert {client.get(url(over, 1) + rest).status_code for rest in ("", "?ask", "preview/")} == {404}


@pytest.mark.slow
def test_the_start_and_the_end(ada, ben, client):
    unplayed = actions.resign(start_game(ada, ben).pk, ada)
    assert "Hand of Ada" in client.get(url(unplayed, 0)).text
    game = play_out(start_game(ada, ben, options={"length": "short"}))
    last = client.get(url(game, game.turn - 1))
    assert ("The game has ended" in last.text, "move-form" in last.text) == (True, False)
    assert client.get(url(game, game.turn - 1), {"ask": ""}).status_code == 409


@pytest.mark.parametrize("rules", ["card", "board"])
def test_in_a_solo_ones_own_move_stays_and_the_bot_answers(ada, client, rules):
    game = fresh(actions.resign(play(actions.start_solo(ada, actions.Terms(rules)), 3).pk, ada))
    own = game.moves.get(turn=3)
    assert own.text != own.top
    start = variation_from(game, 2)
    assert start.then(own.text).position.grid == {**start.position.grid, **dict(read_move(own.text))}
    assert advised(client.get(url(game, 2), {"line": own.text, "ask": ""}))
