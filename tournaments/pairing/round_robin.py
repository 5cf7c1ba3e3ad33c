"""Everyone meets everyone, by the Berger tables (FIDE handbook C.05, annex 1)."""

from collections.abc import Mapping, Sequence

from tournaments.entrants import Entrant, Outcome
from tournaments.pairing.tables import Pairing, Relaxation


def round_robin_rounds(players: int) -> int:
    return 0 if players < 2 else players - 1 + players % 2


def pair_round_robin(entrants: Sequence[Entrant], *, sitting_out: Mapping[int, Outcome] = frozendict()) -> Pairing:
    """Pairs the round after the entrants' last result. Pass the same entrants in every round, withdrawn or not.

    After the last round the schedule begins again, with the starts reversed.
    """
    numbers = sorted(entrant.number for entrant in entrants)
    present = {spot: number for spot, number in enumerate(numbers) if number not in sitting_out}
    if len(numbers) < 2:
        return Pairing((), tuple(present.values()))
    rounds = round_robin_rounds(len(numbers))
    cycle, index = divmod(len(entrants[0].results), rounds)
    groups = [
        tuple(present[spot] for spot in (spots[::-1] if cycle % 2 else spots) if spot in present)
        for spots in _berger(rounds, index)
    ]
    tables = tuple(group for group in groups if len(group) == 2)
    byes = tuple(sorted(group[0] for group in groups if len(group) == 1))
    return Pairing(tables, byes, (Relaxation.REPEAT_MEETING,) if cycle and tables else ())


def _berger(rounds: int, index: int) -> list[tuple[int, int]]:
    """Spots count from 0. The last one stays put, and the others turn in a circle."""
    tables = (rounds + 1) // 2
    pivot = index * tables % rounds
    top = (rounds, pivot) if index % 2 else (pivot, rounds)
    return [top, *(((pivot + step) % rounds, (pivot - step) % rounds) for step in range(1, tables))]
