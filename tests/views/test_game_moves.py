"""Playing from the page with no script."""

import json
import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.engine.notation import read_move
from tests.playing import a_legal_move, fresh, play, start_game


@pytest.fixture(autouse=True)
def one_deal(deal_from):
    deal_from("browser")


@pytest.fixture
def send(client, game, ada):
    client.force_login(ada)
    return lambda move, turn=1, **more: client.post(f"/games/{game.pk}/move/", {"move": move, "turn": turn, **more})


def test_the_example_on_the_page_can_be_played(client, send, game):
    example = re.search("like <code>(.*)</code>", client.get(game.get_absolute_url()).text)[1]
    assert send(example).url == game.get_absolute_url()
    assert read_move(game.moves.get().text) == read_move(example)


def test_trying_scores_without_playing(send, game):
    position = game.position
    move = max(position.legal_moves(), key=lambda move: position.score(move).points)
    page = send(" ".join(f"{cell}={number}" for cell, number in move), **{"try": ""})
    assert page.context["tried"].score == position.score(move)
    assert page.text.count("is-new") == 4
    assert fresh(game).turn == 1


@pytest.mark.parametrize("more", [{}, {"try": ""}])
def test_a_refusal_keeps_the_text_as_text(send, more):
    page = send('"><b>hm', **more)
    assert page.status_code == 422
    assert "is not a move" in page.text
    assert 'value="&quot;&gt;&lt;b&gt;hm"' in page.text
    assert "<b>hm" not in page.text


@pytest.mark.parametrize("played", [1, 2])
def test_a_form_from_an_earlier_turn_plays_nothing(send, game, played):
    move = a_legal_move(play(game, played))
    page = send(move, turn=1)
    assert page.status_code == 409
    assert "Move 1 has already been played." in page.text
    assert move in page.text
    assert game.moves.count() == played


@pytest.mark.parametrize("turn", ["", "x", "-1", "²", "9" * 5000])
def test_a_form_without_a_turn_number_plays_nothing(send, game, turn):
    assert "which turn" in send(a_legal_move(game), turn).text
    assert not game.moves.exists()


def test_a_visitor_is_asked_to_log_in(client, game):
    assert "login" in client.post(f"/games/{game.pk}/move/", {"move": a_legal_move(game), "turn": 1}).url


@pytest.mark.parametrize("played", [0, 6])
def test_the_script_is_given_exactly_the_legal_moves(client, send, game, played):
    position = play(game, played).position
    choices = json.loads(re.search('id="choices"[^>]*>(.*?)</script>', client.get(game.get_absolute_url()).text)[1])
    moves = [[*first, last] for first, endings in choices["moves"] for last in endings]
    given = [read_move(" ".join(choices["spots"][index]["key"] for index in move)) for move in moves]
    assert sorted(map(sorted, given)) == sorted(map(sorted, position.legal_moves()))


@pytest.mark.parametrize(("played", "marked"), [(1, 4), (3, 4), (4, 2), (24, 0), (25, 4)])
def test_the_cards_since_my_last_move_are_marked(client, ada, ben, cleo, played, marked):
    game = play(start_game(ada, ben, cleo), played)
    client.force_login(ada)
    assert client.get(game.get_absolute_url()).text.count("is-new") == marked


def test_the_page_costs_the_same_queries_however_long_the_game(client, send, game):
    counts = []
    for _ in range(2):
        play(game, 10)
        with CaptureQueriesContext(connection) as queries:
            client.get(game.get_absolute_url())
        counts.append(len(queries))
    assert counts == [13, 13]
