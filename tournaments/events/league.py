"""Leagues in a list. One that runs takes newcomers for its next season."""

from datetime import datetime
from typing import Any

from django.db.models import Case, Exists, F, OuterRef, Q, QuerySet, When
from django.urls import reverse
from django.utils.translation import gettext as _

from games.players.models import Player
from games.players.zones import day
from tournaments.entrants import MOST_ENTRIES
from tournaments.events.base import Event, Kind, count_of, game_of, is_member, may_join_club, so_many_players
from tournaments.leagues import roll
from tournaments.leagues.models import League
from tournaments.leagues.visibility import visible_leagues


class Leagues(Kind):
    name = "league"

    def listed(self, viewer: Player | None, now: datetime) -> QuerySet[Any]:
        places = roll.all_staying().filter(league=OuterRef("pk"))
        goes_on = Q(status__in=[League.Status.WAITING, League.Status.PLAYING], is_ending=False)
        is_open = goes_on & Q(size__lt=MOST_ENTRIES, is_entered=False) & may_join_club(viewer)
        return (
            visible_leagues(viewer)
            .annotate(size=count_of(places), is_entered=Exists(places.filter(player=viewer.pk if viewer else 0)))
            .annotate(stage=F("status"), ended=F("ended_at"), is_own=is_member(viewer))
            .annotate(can_enter=Case(When(is_open, True), default=False))
        )

    def describe(self, rows: QuerySet[Any], viewer: Player | None, now: datetime) -> list[Event]:
        return [
            Event(
                self.name,
                row.pk,
                row.name,
                row.get_absolute_url(),
                [row.club.name, game_of(row.rules), _("League"), so_many_players(row.size)],
                _state(row),
                row.is_entered and not row.is_over,
                reverse("join_league", args=[row.pk]) if row.can_enter else "",
            )
            for row in rows.select_related("club")
        ]


def _state(league: League) -> str:
    if league.ended_at:
        return _("Ended on {date}").format(date=day(league.ended_at))
    if league.next_start:
        return _("Season {season} begins on {date}").format(season=league.season + 1, date=day(league.next_start))
    return _("Season {season} is under way").format(season=league.season) if league.season else ""
