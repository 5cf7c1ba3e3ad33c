"""Remembers when replies were turned away by our fault, even while the database takes no writes."""

from datetime import datetime, timedelta
from threading import Lock

from django.conf import settings
from django.db import transaction
from django.utils import timezone

from games.clocks.clock import Interval
from games.clocks.outages.models import Cause, Deferral, Pulse

_lock = Lock()
_unsaved: Interval | None = None


def note_deferral(since: datetime | None = None) -> None:
    """Call it when a reply is turned away by our fault, and never for a player's rate limit.

    It makes no query and cannot fail, so an event loop may call it. The process's next sign of life saves it.
    """
    global _unsaved
    now = timezone.now()
    with _lock:
        _unsaved = Interval(min(now, since or now, _unsaved.start if _unsaved else now), now)


def note_restart(cause: Cause) -> None:
    """For a way in that starts. However short its absence was, a sender may have found the door shut."""
    if last := Pulse.objects.filter(cause=cause).first():
        note_deferral(since=last.at)


def save_deferrals() -> None:
    """Call it outside a transaction. If it raises, what was noted is kept for the next call."""
    global _unsaved
    if noted := _unsaved:
        _save(noted)
        with _lock:
            if _unsaved is noted:
                _unsaved = None


def deferrals_since(moment: datetime) -> list[Interval]:
    saved = [Interval(row.start, row.end) for row in Deferral.objects.filter(end__gt=moment)]
    return [*saved, noted] if (noted := _unsaved) else saved


@transaction.atomic
def _save(noted: Interval) -> None:
    """One that begins in the grace of the last prolongs its row, so a flood of them fills no table."""
    now = timezone.now()
    start, end = min(noted.start, now), min(noted.end, now)
    near = Deferral.objects.filter(end__gte=start - timedelta(hours=settings.GRACE_HOURS))
    row = near.select_for_update().order_by("end").last() or Deferral(start=start, end=end)
    row.start, row.end = min(row.start, start), max(row.end, end)
    row.save()
