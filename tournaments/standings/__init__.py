"""Results in, ranks out. Pure."""

from tournaments.standings.ranking import Standing, standings, workings
from tournaments.standings.tiebreaks import DEFAULT_TIEBREAKS, TIEBREAKS, check_tiebreaks
from tournaments.standings.working import Comparison, Tally, Term, Tiebreak, Working
from tournaments.standings.writing import write_points

__all__ = [
    "DEFAULT_TIEBREAKS",
    "TIEBREAKS",
    "Comparison",
    "Standing",
    "Tally",
    "Term",
    "Tiebreak",
    "Working",
    "check_tiebreaks",
    "standings",
    "workings",
    "write_points",
]
