"""A club's table for a year of solo duplicate. Deals differ in what they hold, so it goes by the share of the top."""

from bisect import bisect_left
from dataclasses import dataclass
from fractions import Fraction
from typing import Any
from zoneinfo import ZoneInfo

from django.db.models import Count, Exists, OuterRef, Q, QuerySet, Sum
from django.db.models.functions import ExtractYear

from games.players.models import Player
from tournaments.entrants import Outcome
from tournaments.models import Admission, Club, Sitting, Tournament
from tournaments.notices.parts import share_of
from tournaments.visibility import visible_tournaments


@dataclass
class Line:
    player: Player
    deals: int
    wins: int
    points: int
    top: int
    rank: int | None = None
    """None with too few deals."""

    @property
    def share(self) -> str:
        return share_of(self.points, self.top)

    @property
    def merit(self) -> Fraction:
        """Lowest for the best."""
        return -Fraction(self.points, self.top)


def years_played(club: Club, viewer: Player | None) -> set[int]:
    return set(_sittings(club, viewer).values_list("year", flat=True).distinct())


def table_for(club: Club, year: int, viewer: Player | None) -> list[Line]:
    wins = Count("entry", distinct=True, filter=Q(entry__rank=1))
    of_year = _sittings(club, viewer).filter(year=year).values_list("entry__player")
    rows = list(of_year.annotate(deals=Count("pk"), wins=wins, points=Sum("total"), top=Sum("round__top_total")))
    players = Player.objects.in_bulk(row[0] for row in rows)
    lines = [Line(players[pk], *figures) for pk, *figures in rows]
    lines.sort(key=lambda line: (line.deals < club.fewest_games, line.merit, line.player.handle_key))
    ranked = [line for line in lines if line.deals >= club.fewest_games]
    for line in ranked:
        line.rank = 1 + bisect_left(ranked, line.merit, key=lambda other: other.merit)
    return lines


def _sittings(club: Club, viewer: Player | None) -> QuerySet[Any]:
    """The deals in which a move was made, by someone who was not disqualified."""
    finished = visible_tournaments(viewer).filter(club=club, status=Tournament.Status.FINISHED)
    disqualified = Admission.objects.filter(
        state=Admission.State.DISQUALIFIED, tournament=OuterRef("round__tournament"), player=OuterRef("entry__player")
    )
    counted = Sitting.objects.filter(~Exists(disqualified), outcome=Outcome.PLAYED, table__game__turn__gt=1)
    began_in = ExtractYear("round__started_at", tzinfo=ZoneInfo(club.time_zone))
    return counted.filter(round__tournament__in=finished, round__top_total__gt=0).annotate(year=began_in)
