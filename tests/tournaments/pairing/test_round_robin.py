from itertools import combinations

import pytest
from gacrux.berger import bergertables

from tests.tournaments.pairing.fields import after
from tournaments.entrants import Outcome
from tournaments.pairing import Pairing, Relaxation, pair_round_robin, round_robin_rounds


def schedule(players):
    return [pair_round_robin(after(players, *[""] * played)) for played in range(round_robin_rounds(players))]


@pytest.mark.parametrize("players", range(4, 18, 2))
def test_the_schedule_is_the_berger_table(players):
    rounds = bergertables(players)["pairing"].values()
    expected = [tuple((board["white"], board["black"]) for board in boards.values()) for boards in rounds]
    assert [pairing.tables for pairing in schedule(players)] == expected


@pytest.mark.parametrize("players", range(2, 12))
def test_everyone_meets_everyone_once_and_an_odd_field_shares_the_byes(players):
    numbers = list(range(1, players + 1))
    pairings = schedule(players)
    met = sorted(tuple(sorted(table)) for pairing in pairings for table in pairing.tables)
    assert met == list(combinations(numbers, 2))
    assert sorted(bye for pairing in pairings for bye in pairing.byes) == numbers * (players % 2)


def test_the_opponent_of_someone_who_sits_out_has_a_bye():
    assert pair_round_robin(after(5), sitting_out={5: Outcome.ABSENT}) == Pairing(((3, 4),), (1, 2))
    assert pair_round_robin(after(3), sitting_out={1: Outcome.ABSENT}) == Pairing(((2, 3),))


def test_a_second_cycle_reverses_the_starts():
    assert pair_round_robin(after(4, "", "", "")) == Pairing(((4, 1), (3, 2)), (), (Relaxation.REPEAT_MEETING,))


def test_fewer_than_two_players_have_no_table():
    assert (pair_round_robin([]), pair_round_robin(after(1))) == (Pairing(()), Pairing((), (1,)))
