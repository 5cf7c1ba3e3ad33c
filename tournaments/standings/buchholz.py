"""Buchholz and Sonneborn-Berger: how strong the opposition was. Article numbers are those of FIDE's C.07 of 2026."""

from collections.abc import Iterator
from dataclasses import replace

from games.engine.refusals import gettext_noop
from tournaments.entrants import Entrant
from tournaments.standings.field import HALF, VOLUNTARILY_UNPLAYED, Field, average
from tournaments.standings.working import Term, Tiebreak, sum_of


def _opposition(field: Field, entrant: Entrant) -> Iterator[Term]:
    own = field.points[entrant.number]
    for round, result in enumerate(entrant.results, 1):
        if met := field.opponents_met(result, round):
            yield Term(round, met, average(field.adjusted_points[number] for number in met), _note(field, met))
        elif field.is_round_robin:
            continue
        elif result.opponents:  # 16.4.1
            limit = average(field.adjusted_points[number] for number in result.opponents)
            note = gettext_noop("Forfeit: the player's own points, but no more than the opponent's")
            yield Term(round, result.opponents, min(own, limit), note)
        else:  # 16.4.2
            note = gettext_noop("No game: the player's own points, but no more than ½ for each round so far")
            yield Term(round, (), min(own, HALF * field.rounds_so_far), note)


def _note(field: Field, met: tuple[int, ...]) -> str:
    if all(field.adjusted_points[number] == field.points[number] for number in met):
        return gettext_noop("The opponent's points") if len(met) == 1 else gettext_noop("The opponents' average points")
    if len(met) == 1:
        return gettext_noop("The opponent's points, with ½ for each round since they stopped playing")
    return gettext_noop("The opponents' average points, with ½ for each round since one stopped playing")


def _without_the_lowest(field: Field, entrant: Entrant) -> list[Term]:
    """A round that the player chose not to play is cut first (16.5)."""
    terms = list(_opposition(field, entrant))
    missed = [term for term in terms if entrant.results[term.round - 1].outcome in VOLUNTARILY_UNPLAYED]
    candidates = missed if missed and not field.is_round_robin else terms
    lowest = min(candidates, key=lambda term: term.value, default=None)
    return [replace(term, cut=True) if term is lowest else term for term in terms]


def _weighted(field: Field, entrant: Entrant) -> Iterator[Term]:
    for term in _opposition(field, entrant):
        points = entrant.results[term.round - 1].points
        yield Term(term.round, term.opponents, term.value * points, term.note, factors=(term.value, points))


BUCHHOLZ = Tiebreak(
    gettext_noop("Buchholz"), gettext_noop("The sum of the opponents' points."), sum_of(_opposition), is_local=True
)
BUCHHOLZ_CUT_1 = Tiebreak(
    gettext_noop("Buchholz cut 1"),
    gettext_noop("The sum of the opponents' points, without a round that the player missed or else the weakest."),
    sum_of(_without_the_lowest),
    is_local=True,
)
SONNEBORN_BERGER = Tiebreak(
    gettext_noop("Sonneborn-Berger"),
    gettext_noop("The sum of the opponents' points, each multiplied by what the player scored in that round."),
    sum_of(_weighted),
    is_local=True,
)
