from fractions import Fraction

import pytest

from games.engine.refusals import Refusal
from tests.tournaments.standings.results import simulated_swiss, tournament
from tournaments.entrants import Outcome
from tournaments.standings import TIEBREAKS, check_tiebreaks, standings, workings, write_points

HALF = Fraction(1, 2)
RUNNING = Outcome.PENDING


def values(entrants, code, **options):
    return {row.entrant.number: row.tiebreaks[code] for row in standings(entrants, [code], **options)}


def ranks(entrants, *codes):
    return [(row.rank, row.entrant.number) for row in standings(entrants, codes)]


def test_equals_share_a_rank_and_the_order_of_tiebreaks_decides():
    entrants = tournament(4, [{1: 300, 3: 200}, {2: 100, 4: 50}])
    assert ranks(entrants, "BH") == [(1, 1), (1, 2), (3, 3), (3, 4)]
    assert ranks(entrants, "ZF", "ZA") == [(1, 1), (2, 2), (3, 3), (4, 4)]
    assert ranks(entrants, "ZA", "ZF") == [(1, 2), (2, 1), (3, 4), (4, 3)]


def test_before_the_first_round_all_are_level():
    assert ranks(tournament(2), *TIEBREAKS) == [(1, 1), (1, 2)]
    assert standings([], list(TIEBREAKS)) == []


def test_a_running_game_is_no_unplayed_round():
    entrants = tournament(4, [{1: 9, 3: 5}, {2: 9, 4: 5}], [{1: RUNNING, 4: RUNNING}, {2: RUNNING, 3: RUNNING}])
    assert values(entrants, "BH") == {1: 0, 2: 0, 3: 2, 4: 2}
    assert values(entrants, "SB") == {1: 0, 2: 0, 3: 0, 4: 0}
    assert [term.opponents for term in workings(entrants, ["BH"])[3]["BH"].terms] == [(1,), (2,)]


def test_a_larger_table_counts_as_its_average_opponent():
    entrants = tournament(4, [{1: 40, 2: 30, 3: 20, 4: 10}])
    assert values(entrants, "BH") == {1: Fraction(1, 3), 2: Fraction(4, 9), 3: Fraction(5, 9), 4: Fraction(2, 3)}
    assert values(entrants, "SB")[2] == Fraction(4, 9) * Fraction(2, 3)
    assert values(entrants, "ZA") == {1: 20, 2: Fraction(70, 3), 3: Fraction(80, 3), 4: 30}
    assert values(entrants, "WIN") == {1: 1, 2: 0, 3: 0, 4: 0}


def test_a_no_show_at_a_larger_table_is_nobodys_opponent():
    entrants = tournament(3, [{1: 40, 2: 30, 3: Outcome.FORFEIT_LOSS}])
    assert values(entrants, "BH") == {1: HALF, 2: 1, 3: 0}


def test_at_a_larger_table_the_better_place_wins_the_direct_encounter():
    entrants = tournament(6, [{3: 9, 2: 8, 1: 7}, {4: 9, 5: 8, 6: 7}], [{1: 9, 4: 8, 6: 7}, {3: 9, 2: 8, 5: 7}])
    assert {n: values(entrants, "DE")[n] for n in (1, 2, 3)} == {1: 2, 2: 1, 3: 0}


def test_an_unfinished_round_robin_waits_for_games_that_could_turn_a_tie():
    entrants = tournament(4, [{1: 9, 2: 5}, {3: 9, 4: 5}], [{2: 9, 3: 5}, {4: 9, 1: 5}])
    assert set(values(entrants, "DE", rounds=3, is_round_robin=True).values()) == {0}
    entrants = tournament(6, [{1: 9, 2: 5}, {3: 9, 4: 5}], [{2: 9, 5: 5}])
    assert values(entrants, "DE", rounds=5, is_round_robin=True)[1] == 0
    assert values(entrants, "DE", rounds=2, is_round_robin=True)[1] == 1


def test_duplicate_compares_margins_in_the_same_seat():
    entrants = tournament(8, [{1: 100, 2: 110}, {3: 500, 4: 600}, {5: 200, 6: 300}, {7: 0, 8: 400}])
    assert values(entrants, "DUP") == {1: 1, 3: HALF, 5: HALF, 7: 0, 2: 0, 4: HALF, 6: HALF, 8: 1}


def test_duplicate_compares_only_whole_tables_of_one_size():
    whole = [{1: 9, 2: 5, 3: 1}, {4: 9, 5: 8, 6: 1}]
    others = [{7: 90, 8: 1}, {9: 90, 10: 1, 11: Outcome.FORFEIT_LOSS}, {12: Outcome.PAIRING_BYE}]
    found = values(tournament(15, [*whole, *others, {13: RUNNING, 14: RUNNING, 15: RUNNING}]), "DUP")
    assert [found[number] for number in range(1, 14)] == [1, 0, 1, 0, 1, 0, HALF, HALF, HALF, HALF, 0, HALF, 0]


def test_the_working_shows_the_cut_round():
    entrants = tournament(4, [{1: 9, 2: 5}, {3: 9, 4: 5}], [{1: Outcome.HALF_BYE}, {2: 5, 3: 9}])
    working = workings(entrants, ["BH-C1"])[1]["BH-C1"]
    assert [(t.round, t.opponents, t.value, t.cut) for t in working.terms] == [(1, (2,), 0, False), (2, (), 1, True)]
    assert working.total == 0


@pytest.mark.parametrize("code", TIEBREAKS)
def test_every_working_comes_to_the_value_in_the_table(code):
    entrants = simulated_swiss(5)
    codes = ["WIN", "DE", "BH", "BH-C1", "SB", "ZF", "ZA", "DUP"]
    by_number = workings(entrants, codes)
    for row in standings(entrants, codes):
        working = by_number[row.entrant.number][code]
        assert working.total == row.tiebreaks[code]
        assert working.note or working.total == sum(term.value for term in working.terms if not term.cut)


@pytest.mark.parametrize(
    ("codes", "cause"), [(["BH", "ARO", "X"], "Unknown tie-break: ARO, X"), (["SB", "SB"], "only once: SB")]
)
def test_bad_codes_are_named(codes, cause):
    with pytest.raises(Refusal, match=cause):
        check_tiebreaks(codes)


@pytest.mark.parametrize(
    ("points", "written"),
    [("0", "0"), ("1/2", "½"), ("5/2", "2½"), ("5/3", "1⅔"), ("29/4", "7¼"), ("13/9", "1.44"), ("-3/2", "−1½")],
)
def test_points_for_people(points, written):
    assert write_points(Fraction(points)) == written
