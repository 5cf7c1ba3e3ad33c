import json
import pickle
import random
from dataclasses import replace
from pathlib import Path

import pytest

from benchmarks.simulation import field_of
from tests.tournaments.pairing.fields import after, opponents
from tournaments.entrants import Outcome
from tournaments.files.trf import read_trf
from tournaments.pairing import Pairing, pair_swiss

CASES = sorted((Path(__file__).parents[1] / "swiss").glob("pair-*.trf"))


def test_the_cases_are_there():
    assert len(CASES) >= 15


@pytest.mark.parametrize("path", CASES, ids=lambda path: path.stem)
def test_case(path):
    report = read_trf(path.read_bytes())
    expected = json.loads(path.with_suffix(".expected.json").read_text())
    pairing = pair_swiss(
        report.entrants, rounds=report.rounds, sitting_out=report.sitting_out, top_starts=report.top_starts, relax=False
    )
    assert sorted(map(list, pairing.tables)) == sorted(expected["pairs"])
    assert pairing.byes == ((expected["bye"],) if expected["bye"] else ())


def test_the_top_half_meets_the_bottom_half_and_the_lot_says_who_starts():
    assert pair_swiss(field_of(7), rounds=3) == Pairing(((1, 4), (5, 2), (3, 6)), (7,))
    assert pair_swiss(field_of(7), rounds=3, top_starts=False) == Pairing(((4, 1), (2, 5), (6, 3)), (7,))


def test_the_leaders_have_the_top_table():
    assert pair_swiss(after(4, "1<3 4>2"), rounds=3).tables == ((3, 4), (2, 1))


def test_whoever_sits_out_gets_neither_table_nor_bye():
    pairing = pair_swiss(field_of(5), rounds=3, sitting_out={1: Outcome.HALF_BYE, 4: Outcome.ABSENT})
    assert pairing == Pairing(((2, 3),), (5,))


def test_starting_numbers_may_have_gaps_and_come_in_any_order():
    entrants = [replace(entrant, number=entrant.number * 10) for entrant in reversed(field_of(4))]
    assert pair_swiss(entrants, rounds=3).tables == ((10, 30), (40, 20))


def test_a_forfeit_is_no_meeting():
    assert opponents(pair_swiss(after(2, "1+2", "1-2"), rounds=3, relax=False)) == {frozenset({1, 2})}


def test_a_running_game_counts_as_a_draw():
    assert pair_swiss(after(6, "1?4 5>2 3>6"), rounds=3) == pair_swiss(after(6, "1=4 5>2 3>6"), rounds=3)


def test_nothing_is_printed_or_drawn_by_lot(capsys):
    state = random.getstate()
    pairing = pair_swiss(after(6, "1>4 5>2 3>6"), rounds=3)
    assert random.getstate() == state
    assert capsys.readouterr() == ("", "")
    assert pickle.loads(pickle.dumps(pairing)) == pairing


@pytest.mark.parametrize("size", [1, 7])
def test_other_table_sizes_are_refused(size):
    with pytest.raises(ValueError, match="2 to 6 players"):
        pair_swiss(field_of(8), rounds=3, table_size=size)
