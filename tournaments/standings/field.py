"""Everyone's results, as the tie-breaks look them up. Article numbers are those of FIDE's C.07 of 2026."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import cached_property

from tournaments.entrants import Entrant, Outcome, Result

HALF = Fraction(1, 2)
VOLUNTARILY_UNPLAYED = frozenset({Outcome.FORFEIT_LOSS, Outcome.HALF_BYE, Outcome.ABSENT})
AT_THE_TABLE = frozenset({Outcome.PLAYED, Outcome.PENDING})


class Field:
    def __init__(self, entrants: Sequence[Entrant], rounds: int | None, is_round_robin: bool) -> None:
        self.entrants = {entrant.number: entrant for entrant in entrants}
        self.points = {entrant.number: entrant.points for entrant in entrants}
        self.rounds_so_far = max((len(entrant.results) for entrant in entrants), default=0)
        self.rounds = rounds or self.rounds_so_far
        self.is_round_robin = is_round_robin

    def result(self, number: int, round: int) -> Result:
        return self.entrants[number].results[round - 1]

    def opponents_met(self, result: Result, round: int) -> tuple[int, ...]:
        """Those who were there. In a round robin a forfeit counts as a game (15.2)."""
        if self.is_round_robin:
            return result.opponents
        if result.outcome not in AT_THE_TABLE:
            return ()
        return tuple(number for number in result.opponents if self.result(number, round).outcome in AT_THE_TABLE)

    @cached_property
    def is_over(self) -> bool:
        outcomes = {result.outcome for entrant in self.entrants.values() for result in entrant.results}
        return self.rounds_so_far >= self.rounds and Outcome.PENDING not in outcomes

    @cached_property
    def adjusted_points(self) -> dict[int, Fraction]:
        """What each is worth to their opponents: the rounds after a withdrawal count as draws (16.3)."""
        if self.is_round_robin:
            return self.points
        return {number: self.points[number] + _adjustment(entrant) for number, entrant in self.entrants.items()}


def _adjustment(entrant: Entrant) -> Fraction:
    added = Fraction(0)
    for result in reversed(entrant.results):
        if result.outcome not in VOLUNTARILY_UNPLAYED:
            break
        if result.outcome is not Outcome.FORFEIT_LOSS:
            added += HALF - result.points
    return added


def average(values: Iterable[Fraction | int]) -> Fraction:
    listed = list(values)
    return Fraction(listed[0]) if len(listed) == 1 else Fraction(sum(listed), len(listed))
