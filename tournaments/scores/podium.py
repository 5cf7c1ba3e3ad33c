"""The first three places of a tournament that has finished."""

from dataclasses import dataclass
from itertools import groupby

from tournaments import admission
from tournaments.models import Entry, Tournament
from tournaments.scores.ledger import attended

LAST_PLACE = 3
MOST_NAMED = 4


@dataclass(frozen=True)
class Step:
    place: int
    named: list[Entry]
    unnamed: int
    """How many more share the place."""

    @property
    def is_shared(self) -> bool:
        return len(self.named) > 1


def podium(tournament: Tournament) -> list[Step]:
    """Best first. Two winners leave no second place. It is empty until the end, and if no game was played."""
    if tournament.status != Tournament.Status.FINISHED:
        return []
    placed = tournament.entries.filter(rank__lte=LAST_PLACE, pk__in=attended(tournament).values("entry"))
    placed = placed.exclude(player__in=admission.disqualified(tournament))
    steps = []
    for place, sharing in groupby(placed.select_related("player").order_by("rank", "number"), lambda each: each.rank):
        entries = list(sharing)
        steps.append(Step(place or 0, entries[:MOST_NAMED], len(entries[MOST_NAMED:])))
    return steps
