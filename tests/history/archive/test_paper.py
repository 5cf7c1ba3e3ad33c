"""Pasted games with the habits of paper, and what an import says."""

import ast
import json
import re
from datetime import date
from pathlib import Path

import pytest

import games.engine
from games import actions
from games.engine.retelling import RETOLD
from games.engine.rule_sets import rules_named
from games.engine.undealt import follow, is_pass
from games.history.archive.imports import import_notes
from games.history.archive.models import ImportedGame
from games.lib.errors import Refused
from tests.engine.test_undealt import VECTORS, noted
from tests.history.archive.test_imports import paste, upload

DAY = date(2024, 5, 1)
PLAYERS = ["Anna Müller", "Ben"]
OPENING, SECOND, THIRD = "3/5 M50 down, 1/2 N50 down", "4/2 M52 right", "1/1 O50 down"
"""They score 0, 5 and 0."""


@pytest.fixture
def take(ada):
    return lambda text, rules="card": import_notes(ada, rules_named(rules, {}), PLAYERS, text, DAY, DAY)


@pytest.fixture
def refusal(take):
    def refusal(text, rules="card"):
        with pytest.raises(Refused) as refused:
            take(text, rules)
        return refused.value.message

    return refusal


@pytest.mark.parametrize("name", ["card-3p-1", "board-blocked"])
@pytest.mark.parametrize(
    "habit", ["{name}: {move} {points}", "{n}. {name} - {move} ({total})", "{move} +{points} = {total}"]
)
def test_a_whole_game_with_names_scores_and_a_result(ada, name, habit):
    record, moves = noted(name)
    players = ["Anna", "Ben", "Cleo", "Dag"][: len(record.players)]
    lines, seat, before = [], 0, [0] * len(players)
    turns = iter(follow(record.rules, len(players), moves)[0])
    for number, move in enumerate(moves, 1):
        turn = None if is_pass(move) else next(turns)
        seat, after = (turn.seat, turn.laid.totals) if turn else ((seat + 1) % len(players), before)
        facts = {"points": after[seat] - before[seat], "total": after[seat]}
        lines.append(habit.format(n=number, name=players[seat], move=move, **facts))
        before = after
    totals = json.loads((VECTORS / f"{name}.expected.json").read_text())["totals"]
    text = "\n".join([*lines, f"Result: {'-'.join(map(str, totals))}"])
    assert import_notes(ada, record.rules, players, text, DAY, DAY).totals == totals


@pytest.mark.parametrize(
    "text",
    [
        f"Anna Müller: {OPENING}\nben:{SECOND}",
        f"A: {OPENING} 0 Punkte\nB: {SECOND}, 5 Pkt.",
        f'"1","Anna","{OPENING}","0"\n"2","Ben","{SECOND}","5"',
        f"1\tMüller\t{OPENING}\t0\t0\n2\tBen\t{SECOND}\t5\t5",
        f"1. Mai 2024, Tisch B2\nAnna - Ben\nErgebnis 0:5\n{OPENING}\n{SECOND} [5]",
        f"Score sheet 3/5/2024\n{OPENING}\n{SECOND}\nEndstand: Ben 5, Anna 0",
        f"{OPENING}\n{SECOND}\nResult:\nAnna: 0\nBen: 5 points",
        f"{OPENING}\n{SECOND}\nBen 5 : 0 Anna",
        f"{OPENING}\n{SECOND}\n0\N{EN DASH}5",
    ],
)
def test_other_habits(take, text):
    game = take(text)
    assert (game.totals, len(game.written["moves"])) == ([0, 5], 2)


@pytest.mark.parametrize(
    ("text", "sentence"),
    [
        (f"{OPENING} 0\n{SECOND} 4", "Line 2 notes the score 4, but the move scores 5 and brings Ben to 5."),
        (f"{OPENING}\n{SECOND} 5 (7)\n6/6 A1 up", "Line 2 notes the score 7"),
        (f"{OPENING}\n{SECOND}\n{THIRD}\npass +5", "Line 4 notes the score 5, but the move scores 0"),
        (
            f"{OPENING}\n{SECOND}\nResult: 5-0",
            "Line 3 gives the result 5\N{EN DASH}0, but the moves give Anna Müller 0, Ben 5.",
        ),
        (f"Result: 0-6\n{OPENING}\n{SECOND}", "Line 1 gives the result"),
        (f"{OPENING}\n{SECOND}\nResult: 5", "Line 3 gives the result 5,"),
        (f"Anna: {OPENING}\nAnna: {SECOND}", "Line 2 names Anna, but Ben is to move."),
        (f"Anna: {OPENING}\nBert: {SECOND}", "Line 2 names “Bert”, but the players are Anna Müller, Ben."),
        (f"Anna: {OPENING}\nBen: 4/2 M52 rihgt\nAnna: {THIRD}", "Move 2, on line 2: “4/2 M52 rihgt” is not a move."),
        pytest.param("pass\n" * 501, "A pasted game has at most 500 lines.", id="too long"),
        (f"{OPENING}\n4/2\n{THIRD}", "Move 2, on line 2: “4/2” is not a move."),
    ],
)
def test_a_difference_is_named(refusal, text, sentence):
    assert refusal(text).startswith(sentence)


@pytest.mark.parametrize(
    "first", ["35 M50 down, 12 N50 down", "3/5 50 down 1/2 50 down", "1. 3/5 MM dwn", "Anna: 3/5 dwn", "H8-3 H9-4 H1O"]
)
@pytest.mark.parametrize("title", ["", "Club night\n"])
def test_a_mistyped_first_move_is_no_title(refusal, title, first):
    assert refusal(f"{title}{first}\n{SECOND}").startswith(f"Move 1, on line {1 + bool(title)}: ")


@pytest.mark.parametrize(("second", "rules"), [(SECOND, "card"), (f"Ben: {SECOND}", "card"), ("I8=1 I9=1", "board")])
def test_one_that_is_past_recognition_is_named_too(refusal, second, rules):
    assert refusal(f"35M5dwn\n{second}", rules).startswith("Line 1, “35M5dwn”, was taken for a title.")


def test_a_refusal_speaks_of_the_mover(client, ada, refusal):
    client.force_login(ada)
    record = json.loads((VECTORS / "card-2p-0.json").read_text())
    record |= {"players": ["Anna", "Ben"], "moves": [record["moves"][0], "6/6 A1 down"]}
    assert "Move 2: Ben holds no 6/6." in upload(client, json.dumps(record).encode()).text
    assert refusal(SECOND).endswith("This move covers M52, N52.")


def test_each_refusal_that_speaks_to_the_mover_can_be_retold():
    sentences = {
        node.args[0].value
        for path in Path(games.engine.__file__).parent.rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text()))
        if isinstance(node, ast.Call) and getattr(node.func, "id", "") == "gettext_noop"
    }
    assert {sentence for sentence in sentences if re.search(r"(?i)\byou(rs?)?\b", sentence)} == set(RETOLD)


def test_a_second_import_says_so(client, ada, ben):
    def said(**fields):
        return client.get(paste(client, **fields).url).text

    client.force_login(ada)
    assert "The game is imported." in said()
    assert "You have already imported this game" in said()
    assert ImportedGame.objects.count() == 1
    assert "Ada has already imported the same one, dated May 1, 2024" in said(date="2024-05-02")
    client.force_login(ben)
    assert "Ada has already imported the same one" in said()
    assert "The game is imported." in said(moves=f"{OPENING}\npass")


def test_our_record_of_a_game_resigned_before_its_first_move(client, game, ada, ben):
    actions.resign(game.pk, ben)
    client.force_login(ada)
    record = client.get(f"/games/{game.pk}/record.json").json()
    assert client.get(upload(client, json.dumps(record).encode()).url).status_code == 200
    imported = ImportedGame.objects.get()
    assert (imported.places, imported.ending) == ([1, 2], "resigned")
    assert "no moves and no result" in upload(client, json.dumps(record | {"events": []}).encode()).text


@pytest.mark.parametrize(
    ("vector", "length"),
    [("short-card-2p-0", "short"), ("short-board-2p-0", "short"), ("card-2p-0", "full"), ("board-2p-0", "full")],
)
def test_the_length_is_inferred_from_the_moves(client, ada, vector, length):
    record, moves = noted(vector)
    totals = json.loads((VECTORS / f"{vector}.expected.json").read_text())["totals"]
    client.force_login(ada)

    paste(client, "\n".join([*moves, f"Result: {totals[0]}-{totals[1]}"]), rules=record.rules.name)

    game = ImportedGame.objects.get()
    assert (game.record().rules.length, game.ending, game.totals) == (length, "played_out", totals)


@pytest.mark.parametrize(("move_count", "is_length_known"), [(23, False), (25, False), (24, True)])
def test_a_part_of_a_full_game_stays_unfinished(ada, move_count, is_length_known):
    record, moves = noted("card-2p-0")
    notes = "\n".join(moves[:move_count])
    game = import_notes(ada, record.rules, PLAYERS, notes, DAY, DAY, is_length_known=is_length_known)
    assert (game.record().rules.length, game.ending) == ("full", "unfinished")
