"""A finished game: its result, each of its moves and its record."""

import re

import pytest

from games import actions
from games.engine.card.rules import POINTS, SUPER_BONUS
from games.engine.pieces import piece_name
from games.engine.record import read_record
from games.engine.replay import replay
from tests.playing import play_out


@pytest.fixture(autouse=True)
def one_deal(deal_from):
    deal_from("browser")


@pytest.mark.slow
def test_a_finished_game_can_be_stepped_through_and_downloaded(client, game):
    game = play_out(game)
    base = game.get_absolute_url()
    assert game.seed in client.get(base).text

    download = client.get(f"{base}record.json")
    assert download["Content-Disposition"] == f'attachment; filename="zatre-{game.pk}.json"'
    played = replay(read_record(download.content))
    assert played.position.totals == [seat.total for seat in game.ordered_seats]

    for number in (1, 2, 24, 25, len(played.turns)):
        turn, page = played.turns[number - 1], client.get(f"{base}moves/{number}/").text
        assert page.count('class="half') == len(turn.laid.grid)
        assert page.count("is-new") == len(turn.move) == 2 * page.count("is-played")
        assert re.findall('data-piece="(.*?)"', page) == [
            piece_name(card) for hand in turn.before.hands for card in hand
        ]
        assert list(map(int, re.findall(r"Total</th><td>(\d+)", page))) == turn.laid.totals
        assert ('rel="next"' in page) == (number < len(played.turns))
    assert client.get(f"{base}moves/{len(played.turns) + 1}/").status_code == 404


@pytest.mark.slow
def test_the_lines_and_bonuses_shown_add_up_to_the_points(client, game):
    game = play_out(game)
    for move in game.moves.filter(points__gt=0):
        page = client.get(f"/games/{game.pk}/moves/{move.turn}/").text
        lines = sum(POINTS[int(total)] for total in re.findall(r"= <b>(\d+)</b>", page))
        bonus = sum(map(int, re.findall(r"<b>\+(\d+)</b>", page)))
        assert lines + bonus + SUPER_BONUS * move.has_super_bonus == move.points


def test_a_game_resigned_before_any_move_shows_its_deal(client, game, ada):
    actions.resign(game.pk, ada)
    assert "Ben won." in client.get(game.get_absolute_url()).text
    assert client.get(f"/games/{game.pk}/moves/0/").text.count("data-piece") == 7
