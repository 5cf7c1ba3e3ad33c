"""The miniature tables in lists of games."""

import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone

from games import actions
from games.engine.miniature import last_layout, miniature
from games.engine.notation import read_move, write_move
from games.engine.rule_sets import rules_named
from games.history.archive.imports import import_notes
from games.models import Game
from games.views.search_form import OWN_IMPORTS
from tests.playing import fresh, play, start_game
from tests.tournaments.running import field_of, started

CARD, BOARD = rules_named("card", {}), rules_named("board", {})
OPENING = CARD.split(read_move("3/0 M50 right, 3/6 M51 right"))


def drawn(page):
    return re.findall(r'<svg class="miniature.*?</svg>', page.text)


def test_cards_lie_in_the_middle_of_a_square():
    table = miniature(CARD, OPENING, marks_latest=True)

    assert table.view_box == "-2.5 -2.5 6 6"
    assert table.numbers == [(0, "M1 0h0"), (3, "M0 0 0 1h0"), (6, "M1 1h0")]
    assert (table.joints, table.latest, table.centre, table.board) == ("M0 0 1 0M0 1 1 1", "M0 1 1 1h0", "", "")


def test_a_board_is_drawn_whole_with_the_gaps_in_its_edge():
    table = miniature(BOARD, ())

    assert (table.view_box, table.centre, table.numbers) == ("-1 -1 16 16", "M7 7h0", [])
    assert table.board.startswith("M4 0 6 0h0M8 0 10 0h0M1 1 13 1h0")
    assert table.light.count("M") == len(BOARD.light_cells)


@pytest.mark.parametrize("rules", [CARD, BOARD], ids=["card", "board"])
def test_the_last_layout_is_that_of_a_replay_and_its_drawing_is_small(rules):
    position, moves = rules.start(rules.deal("a seed", 2), 2), []
    while position.to_move is not None:
        move = next(iter(position.legal_moves()))
        moves.append(write_move(move))
        position = position.play(move).after

    assert last_layout(rules, [*moves, "pass"]) == list(position.layout)
    assert len(repr(miniature(rules, position.layout))) < 1500


def test_a_list_shows_the_layout_and_no_hand(client, game, ada):
    play(game)
    client.force_login(ada)
    (table,) = drawn(client.get("/"))

    shown = [number for number, cells in re.findall(r'class="n(\d)" d="M(.*?)h0"', table) for _ in cells.split()[::2]]
    assert shown == sorted(str(number) for laid in fresh(game).position.layout for _cell, number in laid)


def test_a_sealed_game_lies_face_down_even_for_its_players(client, game, ada):
    play(game)
    Game.objects.update(is_sealed=True)
    client.force_login(ada)

    (table,) = drawn(client.get("/"))
    assert "is-sealed" in table
    assert 'class="n' not in table


def test_more_rows_cost_no_query_and_share_one_set_of_faces(client, ada, ben):
    costs = []
    for count in (1, 2, 3):
        actions.resign(play(start_game(ada, ben)).pk, ada)
        with CaptureQueriesContext(connection) as queries:
            page = client.get("/archive/")
        costs.append(len(queries))
        assert (len(drawn(page)), page.text.count("<marker")) == (count, 7)

    assert costs[1] == costs[2]


def test_the_faces_follow_the_choice_of_digits(client, game, ada):
    actions.resign(play(game).pk, ada)
    assert "</text>" not in client.get("/archive/").text

    client.cookies["numbers"] = "digits"
    assert re.findall(r">(\d)</text>", client.get("/archive/").text) == list("0123456")


@pytest.mark.parametrize(("is_duplicate", "count"), [(False, 2), (True, 0)])
def test_a_round_shows_its_tables_unless_they_share_a_deal(client, ada, is_duplicate, count):
    tournament = started(ada, field_of(4), rounds=1, is_duplicate=is_duplicate)

    assert len(drawn(client.get(reverse("tournament_round", args=[tournament.pk, 1])))) == count


def test_an_import_has_one(client, ada):
    today = timezone.localdate()
    import_notes(ada, CARD, ["Anna", "Bert"], "3/0 M50 right, 3/6 M51 right", today, today)
    client.force_login(ada)

    (table,) = drawn(client.get("/archive/", {"source": OWN_IMPORTS}))
    assert '<path class="n6" d="M1 1h0"/>' in table
