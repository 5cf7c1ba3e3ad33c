"""The totals on the score sheets. A game that was not played to a result has none."""

from collections.abc import Iterator
from fractions import Fraction

from games.engine.refusals import gettext_noop
from tournaments.entrants import Entrant, Outcome, Result
from tournaments.standings.field import Field, average
from tournaments.standings.working import Term, Tiebreak, sum_of


def total_of(result: Result) -> int | None:
    return result.total if result.outcome is Outcome.PLAYED else None


def opponents_totals(field: Field, result: Result, round: int) -> dict[int, int]:
    totals = {number: total_of(field.result(number, round)) for number in result.opponents}
    return {number: total for number, total in totals.items() if total is not None}


def _scored(field: Field, entrant: Entrant) -> Iterator[Term]:
    for round, result in enumerate(entrant.results, 1):
        if (total := total_of(result)) is not None:
            yield Term(round, result.opponents, Fraction(total), gettext_noop("The player's total"))


def _conceded(field: Field, entrant: Entrant) -> Iterator[Term]:
    for round, result in enumerate(entrant.results, 1):
        if result.outcome is Outcome.PLAYED and (totals := opponents_totals(field, result, round)):
            is_one = len(totals) == 1
            note = gettext_noop("The opponent's total") if is_one else gettext_noop("The opponents' average total")
            yield Term(round, tuple(totals), average(totals.values()), note)


POINTS_FOR = Tiebreak(
    gettext_noop("Zatre points for"),
    gettext_noop("The sum of the player's totals in played games."),
    sum_of(_scored),
    is_local=True,
)
POINTS_AGAINST = Tiebreak(
    gettext_noop("Zatre points against"),
    gettext_noop("The sum of the opponents' totals in played games, where fewer is better."),
    sum_of(_conceded),
    lower_is_better=True,
    is_local=True,
)
