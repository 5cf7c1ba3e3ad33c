"""Points first, then each tie-break in the organiser's order."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import groupby

from tournaments.entrants import Entrant
from tournaments.standings.field import Field
from tournaments.standings.tiebreaks import TIEBREAKS, check_tiebreaks
from tournaments.standings.working import Ties, Working


@dataclass(frozen=True)
class Standing:
    entrant: Entrant
    points: Fraction
    tiebreaks: dict[str, Fraction]
    rank: int


def standings(
    entrants: Sequence[Entrant], tiebreaks: Sequence[str], *, rounds: int | None = None, is_round_robin: bool = False
) -> list[Standing]:
    """Best first. Equals share a rank, and are listed by starting number. `rounds` is how many are planned."""
    field = Field(entrants, rounds, is_round_robin)
    ties, worked = _rank(field, tiebreaks)
    table: list[Standing] = []
    for tie in ties:
        rank = len(table) + 1
        for entrant in tie:
            values = {code: worked[code][entrant.number].total for code in tiebreaks}
            table.append(Standing(entrant, field.points[entrant.number], values, rank))
    return table


def workings(
    entrants: Sequence[Entrant],
    tiebreaks: Sequence[str],
    *,
    only: Collection[int] | None = None,
    rounds: int | None = None,
    is_round_robin: bool = False,
) -> dict[int, dict[str, Working]]:
    """By starting number, each tie-break in order. `only` needs local tie-breaks, and those entrants' opponents."""
    ties, worked = _rank(Field(entrants, rounds, is_round_robin), tiebreaks, only)
    return {each.number: {code: worked[code][each.number] for code in tiebreaks} for tie in ties for each in tie}


def _rank(
    field: Field, codes: Sequence[str], only: Collection[int] | None = None
) -> tuple[Ties, dict[str, Mapping[int, Working]]]:
    check_tiebreaks(codes)
    numbers = sorted(field.entrants if only is None else only)
    ties = _split([[field.entrants[number] for number in numbers]], field.points, lower_is_better=False)
    worked = {}
    for code in codes:
        worked[code] = TIEBREAKS[code].work(field, ties)
        totals = {number: working.total for number, working in worked[code].items()}
        ties = _split(ties, totals, TIEBREAKS[code].lower_is_better)
    return ties, worked


def _split(ties: Ties, values: Mapping[int, Fraction], lower_is_better: bool) -> Ties:
    def value(entrant: Entrant) -> Fraction:
        return values[entrant.number]

    ordered = (sorted(tie, key=value, reverse=not lower_is_better) for tie in ties)
    return [list(level) for tie in ordered for _, level in groupby(tie, key=value)]
