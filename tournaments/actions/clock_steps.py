"""Brings tournaments back from the future once the system clock has been set back."""

from django.db import transaction
from django.utils import timezone

from games.clocks.outages.models import ClockStep
from games.clocks.outages.steps import cap, take_back
from tournaments import notices
from tournaments.actions import calendar
from tournaments.actions.locking import lock
from tournaments.models import LogEntry, Round, Table, Tournament


def repair_tournaments(step: ClockStep) -> None:
    for pk in list(calendar.on_the_clock().values_list("pk", flat=True)):
        _repair(pk, step)
    if step.is_far and step.jumped_to:
        take_back(LogEntry.objects.all(), "at", step)
        take_back(Round.objects.all(), "started_at", step)
        take_back(Table.objects.all(), "recorded_at", step)
        for column in ("created_at", "ended_at"):
            take_back(Tournament.objects.all(), column, step)


@transaction.atomic
def _repair(tournament_id: int, step: ClockStep) -> None:
    tournament, now = lock(tournament_id), timezone.now()
    tournament.leased_until = None
    acts_ahead = set(tournament.log.filter(at__gt=now).values_list("act", flat=True))
    if step.is_far and tournament.paused_until and "paused" in acts_ahead:
        tournament.paused_until -= step.size
    if step.is_far and tournament.repeats_at and "started" in acts_ahead:
        tournament.repeats_at -= step.size
    tournament.save()
    # A start, a round or the credit of an outage under the old clock has put the calendar there.
    has_moved = "started" in acts_ahead or tournament.rounds.filter(credited_until__gt=now).exists()
    if step.is_far and has_moved:
        calendar.move(tournament, -step.size)
        cap(tournament.entries.all(), "remind_at", now)
        if step.jumped_from:
            # The clocks keep what is left of the false outage, so the calendar must get that again.
            earlier = tournament.rounds.filter(started_at__lte=now, credited_until__gt=now)
            earlier.update(credited_until=step.jumped_from)
        notices.tell_entrants(tournament.log.create(act="clock_corrected"))
    elif tournament.due_at and now < tournament.due_at <= step.was_at and not step.jumped_to:
        calendar.set_due(tournament, now)
    # With these gone, a second worker finds nothing to move.
    cap(tournament.rounds.all(), "credited_until", now)
    take_back(tournament.log.filter(act__in=["started", "paused"]), "at", step)
