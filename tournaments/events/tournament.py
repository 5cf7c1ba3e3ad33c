"""Tournaments in a list. A league's divisions and the games of a match are listed as that league or match."""

from datetime import datetime
from typing import Any

from django.db.models import Case, Exists, F, OuterRef, Q, QuerySet, Subquery, When
from django.urls import reverse
from django.utils.translation import gettext as _

from games.players.models import Player
from games.players.zones import day
from tournaments.events.base import Event, Kind, count_of, game_of, is_member, may_join_club, so_many_players
from tournaments.formats import SELF_PACED
from tournaments.models import Admission, Entry, Friend, Round, Tournament
from tournaments.schedule import review_time
from tournaments.visibility import visible_tournaments

Status = Tournament.Status
_ENTRIES = Entry.objects.filter(tournament=OuterRef("pk"))
_ROUNDS = Round.objects.filter(tournament=OuterRef("pk"))


class Tournaments(Kind):
    name = "tournament"

    def listed(self, viewer: Player | None, now: datetime) -> QuerySet[Any]:
        return (
            visible_tournaments(viewer)
            .filter(division=None, match=None)
            .annotate(size=count_of(_ENTRIES.filter(is_withdrawn=False)), stage=F("status"), ended=F("ended_at"))
            .annotate(is_own=is_member(viewer), can_enter=Case(When(_is_open_to(viewer, now), True), default=False))
        )

    def describe(self, rows: QuerySet[Any], viewer: Player | None, now: datetime) -> list[Event]:
        detailed = rows.select_related("club").annotate(
            is_entered=Exists(_ENTRIES.filter(player=viewer.pk if viewer else 0, is_withdrawn=False)),
            round_count=count_of(_ROUNDS),
            last_date=Subquery(_ROUNDS.filter(number=1).values("ends_by")),
            first_date=Subquery(_ROUNDS.filter(number=1).values("starts_by")),
        )
        return [
            Event(
                self.name,
                row.pk,
                row.title,
                row.get_absolute_url(),
                _facts(row),
                _state(row, now),
                row.is_entered and not row.is_over,
                reverse("enter_tournament", args=[row.pk]) if row.can_enter else "",
            )
            for row in detailed
        ]


def _is_open_to(viewer: Player | None, now: datetime) -> Q:
    """What `actions.enter` asks, as a condition. Someone who has withdrawn is not asked again."""
    player = viewer.pk if viewer else 0
    is_in_time = Q(status=Status.WAITING) & (Q(entries_close_at=None) | Q(entries_close_at__gte=now))
    to_come = _ROUNDS.filter(state__in=[Round.State.PLANNED, Round.State.REVIEW])
    takes_latecomers = Q(status=Status.PLAYING, last_entry_round__gt=1) & Q(
        Exists(to_come.filter(number__lte=OuterRef("last_entry_round")))
    )
    runs_on = Q(Exists(_ROUNDS.filter(ends_by__gt=now))) & (Q(entries_close_at=None) | Q(entries_close_at__gt=now))
    takes_latecomers |= Q(status=Status.PLAYING, system__in=SELF_PACED) & runs_on
    admissions = Admission.objects.filter(tournament=OuterRef("pk"), player=player)
    is_admitted = (Q(is_restricted=False) & ~Exists(admissions)) | Q(
        Exists(admissions.filter(state=Admission.State.CHOSEN))
    )
    has_a_part = Exists(_ENTRIES.filter(player=player)) | Exists(
        Friend.objects.filter(tournament=OuterRef("pk"), player=player)
    )
    has_room = Q(size__lt=F("most_entries"))
    return (is_in_time | takes_latecomers) & has_room & may_join_club(viewer) & is_admitted & ~Q(has_a_part)


def _facts(row: Any) -> list[str]:
    venue = [] if row.is_by_post else [_("At real tables")]
    return [row.club.name, game_of(row.rules), _(row.format.title), *venue, so_many_players(row.size)]


def _state(row: Any, now: datetime) -> str:
    if row.is_over:
        return _("Ended on {date}").format(date=day(row.ended_at)) if row.ended_at else ""
    if row.status == Status.PLAYING:
        if row.format.is_self_paced:
            return _("Last day: {date}").format(date=day(row.last_date))
        if row.all_at_once:
            return _("All games at once")
        return _("Round {round} of {rounds}").format(round=row.current_round or 1, rounds=row.round_count)
    if row.size >= row.most_entries:
        return _("All places are taken")
    if row.entries_close_at and row.entries_close_at < now:
        return _("Entries have closed")
    if row.entries_close_at:
        return _("Entries until {date}").format(date=day(row.entries_close_at))
    if row.first_date and (row.starts_by_itself or not row.is_by_post):
        start = row.first_date - review_time(row.reviews_pairings)
        return _("Starts on {date}").format(date=day(start)) if start > now else ""
    return ""
