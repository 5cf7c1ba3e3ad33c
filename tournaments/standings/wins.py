from collections.abc import Iterator
from fractions import Fraction

from games.engine.refusals import gettext_noop
from tournaments.entrants import Entrant, Outcome
from tournaments.standings.field import Field
from tournaments.standings.working import Term, Tiebreak, sum_of


def _wins(field: Field, entrant: Entrant) -> Iterator[Term]:
    for round, result in enumerate(entrant.results, 1):
        if result.points == 1:
            was_played = result.outcome is Outcome.PLAYED
            note = gettext_noop("Won") if was_played else gettext_noop("A whole point without a game")
            yield Term(round, result.opponents, Fraction(1), note)


WINS = Tiebreak(
    gettext_noop("Wins"),
    gettext_noop("The number of rounds that brought a whole point, with or without a game."),
    sum_of(_wins),
    is_local=True,
)
