"""Matches in a list. Their clubs name the players, so nobody can enter one."""

from datetime import datetime
from typing import Any

from django.db.models import Case, Exists, F, OuterRef, QuerySet, Value, When
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.players.models import Player
from games.players.zones import day
from tournaments.events.base import Event, Kind, game_of, is_member
from tournaments.matches.models import Match
from tournaments.matches.visibility import has_status, visible_matches
from tournaments.models import Entry, Tournament


class Matches(Kind):
    name = "match"

    def listed(self, viewer: Player | None, now: datetime) -> QuerySet[Any]:
        return visible_matches(viewer).annotate(
            stage=Case(*(When(has_status(status), Value(status)) for status in Tournament.Status.values)),
            ended=F("tournament__ended_at"),
            is_own=is_member(viewer, "home") | is_member(viewer, "away"),
            can_enter=Value(False),
        )

    def describe(self, rows: QuerySet[Any], viewer: Player | None, now: datetime) -> list[Event]:
        own = Entry.objects.filter(
            tournament=OuterRef("tournament"), player=viewer.pk if viewer else 0, is_withdrawn=False
        )
        return [
            Event(self.name, row.pk, row.name, row.get_absolute_url(), _facts(row), _state(row), row.is_entered)
            for row in rows.annotate(is_entered=Exists(own.filter(tournament__ended_at=None)))
        ]


def _facts(match: Match) -> list[str]:
    boards = ngettext("Club match on %(count)s board", "Club match on %(count)s boards", match.boards)
    venue = [] if match.is_by_post else [_("At real tables")]
    return [boards % {"count": match.boards}, game_of(match.rules), *venue]


def _state(match: Match) -> str:
    if match.tournament and match.tournament.ended_at:
        return _("Ended on {date}").format(date=day(match.tournament.ended_at))
    return _("The clubs are naming their players") if match.is_waiting else ""
