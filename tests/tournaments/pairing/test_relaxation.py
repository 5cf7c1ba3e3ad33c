from dataclasses import replace

import pytest

from benchmarks.simulation import field_of, simulate
from tests.tournaments.pairing.fields import after, divisions, meetings, opponents
from tournaments.entrants import Outcome
from tournaments.pairing import NoLegalPairing, Pairing, Relaxation, pair_swiss

TWO_WHO_STARTED_TWICE = after(4, "1>3 2>4", "1>4 2>3")
OTHERS_GONE = {3: Outcome.ABSENT, 4: Outcome.ABSENT}


def test_starts_give_way_before_anyone_meets_again():
    pairing = pair_swiss(TWO_WHO_STARTED_TWICE, rounds=5)
    assert opponents(pairing) == {frozenset({1, 2}), frozenset({3, 4})}
    assert pairing.relaxed == (Relaxation.STARTS,)


def test_the_rule_on_starts_does_not_bind_the_leaders_in_the_last_round():
    assert pair_swiss(TWO_WHO_STARTED_TWICE, rounds=3, sitting_out=OTHERS_GONE).relaxed == ()


def test_a_second_bye_comes_before_a_repeat_meeting():
    pairing = pair_swiss(after(4, "1>2 3", "3>1", "1"), rounds=5, sitting_out={4: Outcome.ABSENT})
    assert pairing == Pairing(((2, 3),), (1,), (Relaxation.SECOND_BYE,))


def test_in_a_repeat_meeting_the_other_player_starts():
    assert pair_swiss(after(2, "1>2"), rounds=2) == Pairing(((2, 1),), (), (Relaxation.REPEAT_MEETING,))


def test_strict_pairing_names_what_would_have_to_give_way():
    with pytest.raises(NoLegalPairing, match="repeat_meeting"):
        pair_swiss(after(2, "1>2"), rounds=2, relax=False)


@pytest.mark.parametrize("size", [2, 4])
def test_the_last_players_are_served(size):
    assert pair_swiss([], rounds=1, table_size=size) == Pairing(())
    assert pair_swiss(field_of(1), rounds=1, table_size=size, sitting_out={1: Outcome.ABSENT}) == Pairing(())
    assert pair_swiss(field_of(1), rounds=1, table_size=size) == Pairing((), (1,))
    assert pair_swiss(after(1, "1"), rounds=2, table_size=size) == Pairing((), (1,), (Relaxation.SECOND_BYE,))
    assert pair_swiss(field_of(2), rounds=1, table_size=size) == Pairing(((1, 2),))


def test_a_history_without_seats_puts_no_limit_on_starts():
    entrants = [
        replace(entrant, results=tuple(replace(result, seat=None) for result in entrant.results))
        for entrant in TWO_WHO_STARTED_TWICE
    ]
    assert pair_swiss(entrants, rounds=5) == Pairing(((1, 2), (3, 4)))


@pytest.mark.parametrize("size", [2, 3])
def test_a_past_opponent_may_be_missing_from_the_list(size):
    assert pair_swiss(TWO_WHO_STARTED_TWICE[:2], rounds=5, table_size=size) == Pairing(((1, 2),))


def harm(tables, entrants, is_last_round):
    """How often each rule is broken, the gravest first."""
    by_number = {entrant.number: entrant for entrant in entrants}
    pairs = [[by_number[number] for number in table] for table in tables if len(table) == 2]
    byes = [by_number[table[0]] for table in tables if len(table) == 1]

    def due(entrant):
        starts = [1 - 2 * result.seat for result in entrant.results if result.outcome is Outcome.PLAYED]
        return next((total > 0 for total in (sum(starts), sum(starts[-2:])) if abs(total) > 1), None)

    def is_exempt(entrant):
        return is_last_round and entrant.points > len(entrant.results) / 2

    return {
        Relaxation.REPEAT_MEETING: sum(meetings(a, b) > 0 for a, b in pairs),
        Relaxation.SECOND_BYE: sum(
            any(result.outcome in (Outcome.PAIRING_BYE, Outcome.FORFEIT_WIN) for result in bye.results) for bye in byes
        ),
        Relaxation.STARTS: sum(
            due(a) is not None and due(a) == due(b) and not is_exempt(a) and not is_exempt(b) for a, b in pairs
        ),
    }


@pytest.mark.parametrize("seed", range(18))
def test_no_pairing_breaks_fewer_rules(seed):
    for number, round_ in enumerate(simulate(2 + seed % 6, 8, seed=seed, mishaps=seed % 4 / 20), 1):
        present = [entrant.number for entrant in round_.entrants if entrant.number not in round_.sitting_out]
        tables = [*round_.pairing.tables, *((bye,) for bye in round_.pairing.byes)]
        assert sorted(sum(tables, ())) == present
        ours = harm(tables, round_.entrants, number == 8)
        others = divisions(present, [2] * (len(present) // 2) + [1] * (len(present) % 2))
        assert list(ours.values()) == min(list(harm(other, round_.entrants, number == 8).values()) for other in others)
        assert set(round_.pairing.relaxed) == {rule for rule, times in ours.items() if times}
