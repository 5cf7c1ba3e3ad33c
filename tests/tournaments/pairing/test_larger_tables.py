from itertools import combinations

import pytest

from benchmarks.simulation import field_of, simulate
from tests.tournaments.pairing.fields import divisions, meetings
from tournaments.pairing import NoLegalPairing, Relaxation, grouping, pair_swiss


@pytest.mark.parametrize(
    ("players", "size", "sizes"),
    [(4, 3, [2, 2]), (5, 4, [3, 2]), (9, 4, [3, 3, 3]), (13, 4, [4, 3, 3, 3]), (7, 6, [4, 3]), (3, 5, [3])],
)
def test_an_uneven_field_gets_smaller_tables_and_no_bye(players, size, sizes):
    pairing = pair_swiss(field_of(players), rounds=3, table_size=size)
    assert ([len(table) for table in pairing.tables], pairing.byes) == (sizes, ())


def test_round_one_keeps_the_top_seeds_apart_and_rotates_the_start():
    assert pair_swiss(field_of(9), rounds=3, table_size=3).tables == ((1, 4, 7), (5, 8, 2), (9, 3, 6))


def assert_unbeaten(round_):
    faults = {
        (a.number, b.number): (meetings(a, b) > 0, meetings(a, b), int(60 * 2 * (a.points - b.points)) ** 2)
        for a, b in combinations(round_.entrants, 2)
    }

    def fault(tables):
        pairs = [faults[pair] for table in tables for pair in combinations(sorted(table), 2)]
        return [sum(column) for column in zip(*pairs, strict=True)]

    tables = round_.pairing.tables
    present = [entrant.number for entrant in round_.entrants if entrant.number not in round_.sitting_out]
    assert sorted(sum(tables, ())) == present
    assert fault(tables) == min(map(fault, divisions(present, [len(table) for table in tables])))
    assert (Relaxation.REPEAT_MEETING in round_.pairing.relaxed) == (fault(tables)[0] > 0)


@pytest.mark.parametrize("size", [3, 4, 5, 6])
@pytest.mark.parametrize("players", [5, 7, 8, 9, 10])
def test_no_division_has_fewer_repeats_or_then_closer_scores(players, size):
    for round_ in simulate(players, 5, seed=players * size, table_size=size, mishaps=0.05 * (players < 10)):
        assert_unbeaten(round_)


def test_swaps_alone_find_the_only_way_to_avoid_repeats(monkeypatch):
    *_, last = simulate(9, 4, seed=1, table_size=3)
    monkeypatch.setattr(grouping, "EXACT_PLAYERS", 0)
    monkeypatch.setattr(grouping, "SEARCHED_PLAYERS", 0)
    assert pair_swiss(last.entrants, rounds=4, table_size=3).relaxed == ()


def test_a_large_field_has_no_repeats_like_scores_and_even_starts():
    *_, last = simulate(80, 8, seed=1, table_size=4)
    assert last.pairing.relaxed == ()
    points = {entrant.number: entrant.points for entrant in last.entrants}
    spreads = [max(map(points.get, table)) - min(map(points.get, table)) for table in last.pairing.tables]
    assert sum(spreads) / len(spreads) < (max(points.values()) - min(points.values())) / 5
    for entrant in last.entrants:
        seats = [result.seat for result in entrant.results]
        assert 1 <= seats.count(0) <= 3
        assert max(map(seats.count, seats)) <= 4


def test_at_one_table_everyone_has_every_seat_once():
    tables = [round_.pairing.tables[0] for round_ in simulate(4, 4, seed=1, table_size=4)]
    assert all(sorted(holders) == [1, 2, 3, 4] for holders in zip(*tables, strict=True))


def test_strict_pairing_refuses_a_repeat_meeting():
    *_, second = simulate(8, 2, seed=1, table_size=4)
    with pytest.raises(NoLegalPairing):
        pair_swiss(second.entrants, rounds=2, table_size=4, relax=False)


def test_the_order_of_the_entrants_does_not_matter():
    *_, last = simulate(40, 4, seed=2, table_size=4)
    assert pair_swiss(last.entrants[::-1], rounds=4, table_size=4, top_starts=last.top_starts) == last.pairing
