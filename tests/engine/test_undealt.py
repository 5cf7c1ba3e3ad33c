import json
from pathlib import Path

import pytest

from games.engine.notes import read_paper
from games.engine.position import AsideKind
from games.engine.record import read_record
from games.engine.refusals import BadRecord, RefusedMove
from games.engine.replay import replay
from games.engine.rule_sets import rules_named
from games.engine.undealt import follow

VECTORS = Path(__file__).parent / "vectors"
LEGAL = sorted(path.name.partition(".")[0] for path in VECTORS.glob("*.expected.json") if "illegal" not in path.name)
LEGAL = [name for name in LEGAL if "solo" not in name]  # A solo cannot be followed without its deal.
OPENING = "3/5 M50 down, 1/2 N50 down"


def noted(name):
    """A vector's record, and its moves as someone at the table would have written them."""
    record = read_record((VECTORS / f"{name}.json").read_bytes())
    lines = []
    for turn, text in zip(replay(record).turns, record.moves, strict=True):
        lines += [text, *("pass" for aside in turn.asides if aside.kind in (AsideKind.PASSED, AsideKind.DISCARDED))]
    return record, lines


@pytest.mark.parametrize("name", LEGAL)
def test_without_its_deal_a_game_scores_the_same(name):
    record, lines = noted(name)
    expected = json.loads((VECTORS / f"{name}.expected.json").read_text())
    turns, position = follow(record.rules, len(record.players), lines)
    assert [(turn.seat, turn.score.sums) for turn in turns] == [(t["seat"], t["sums"]) for t in expected["turns"]]
    assert (position.totals, position.is_over) == (expected["totals"], expected["finished"])


@pytest.mark.parametrize("name", ["card-2p-0", "board-2p-0"])
def test_notes_that_break_off_are_no_finished_game(name):
    record, lines = noted(name)
    assert not follow(record.rules, 2, lines[:-5])[1].is_over


@pytest.mark.parametrize(
    ("rules", "moves", "code"),
    [
        ("card", ["pass"], "wrong_count"),
        ("card", [OPENING, "pass", "6/6 O50 right"], "over_twelve"),
        ("card", [OPENING, "7/1 M52 right"], "not_in_hand"),
        ("card", [OPENING, *["pass"] * 23, "1/1 M50 down"], "wrong_count"),
        ("card", [*[OPENING, *["pass"] * 23] * 2, "pass"], "game_over"),
        ("board", ["H8=1 H9=1"], "wrong_count"),
        ("board", ["H8=1 H9=1 H10=1", "I9=1"], "light_field"),
        ("board", ["H8=1 H9=1 H10=1", "H7=0"], "not_in_hand"),
        ("board", ["H8=1 H9=1 H10=1", "hello"], "unreadable"),
    ],
)
def test_the_bad_move_is_named(rules, moves, code):
    with pytest.raises(RefusedMove) as refused:
        follow(rules_named(rules, {}), 2, moves)
    assert (refused.value.number, refused.value.refusal.code) == (len(moves), code)


@pytest.mark.parametrize(
    "text",
    [
        "3-5 M50 down\npass\nH8=3",
        "\ufeffClub night 3/5/2026\r\n\r\n1. 3-5 M50 down\r\n2) pass\r\n---\r\nRound 2\r\n1: H8=3\r\n",
        "```\r1\t3-5 M50 down\r2\tpass\r3\tH8=3\r```",
        '- 3\N{EN DASH}5 M50 down\n- pass\n"H8=3",',
    ],
)
def test_what_people_write_around_their_moves_is_passed_over(text):
    assert [note.text for note in read_paper(text, ()).notes] == ["3-5 M50 down", "pass", "H8=3"]


@pytest.mark.parametrize(
    ("text", "cause"), [("A title", "No line"), ("1. H8=1\n3. pass", "Line 2"), ("x" * 20_001, "at most")]
)
def test_notes_are_refused_with_the_cause(text, cause):
    with pytest.raises(BadRecord, match=cause):
        read_paper(text, ())
