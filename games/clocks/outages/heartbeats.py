"""Notices outages, and says when they were."""

from datetime import datetime, timedelta

from django.conf import settings
from django.db import Error, transaction
from django.db.models import F, Min, Q, QuerySet
from django.db.models.functions import Least
from django.utils import timezone

from games.clocks.clock import Interval
from games.clocks.outages import steps
from games.clocks.outages.deferrals import note_deferral, save_deferrals
from games.clocks.outages.models import Cause, Outage, Pulse

PATIENCE = {
    Cause.SERVER: timedelta(seconds=30),
    Cause.SERVING: timedelta(minutes=2),
    Cause.LISTENING: timedelta(minutes=2),
    Cause.FETCHING: timedelta(minutes=5),
}
"""How long a pulse may be silent before that is an outage."""


def begin(cause: Cause, at: datetime | None = None) -> None:
    """Does nothing if that outage has begun already."""
    Outage.objects.bulk_create([Outage(cause=cause, start=at or timezone.now())], ignore_conflicts=True)


def end(cause: Cause) -> bool:
    """Whether there was one to end."""
    now = timezone.now()
    return bool(Outage.objects.filter(cause=cause, end=None).update(start=Least(F("start"), now), end=now))


def is_out(cause: Cause) -> bool:
    return Outage.objects.filter(cause=cause, end=None).exists()


def beat(cause: Cause, at: datetime | None = None) -> None:
    """A sign of life, which vouches that every reply that this process deferred before it is on record.

    For fetching, `at` is the moment up to which all mail has been fetched.
    """
    at = at or timezone.now()
    try:
        steps.notice_step()
        save_deferrals()
        _beat(cause, at)
    except Error:
        # A database that does not take this takes no reply either.
        note_deferral(since=at)
        raise


@transaction.atomic
def _beat(cause: Cause, at: datetime) -> None:
    at = min(at, timezone.now())  # The clock may have been set back since it was read.
    pulse, _is_new = Pulse.objects.select_for_update().get_or_create(cause=cause, defaults={"at": at})
    if at - pulse.at > PATIENCE[cause]:
        begin(cause, pulse.at)
    Pulse.objects.filter(cause=cause, at__lt=at).update(at=at)
    end(cause)


@transaction.atomic
def check_pulses() -> None:
    """Begins an outage for whatever has fallen silent. A way in that is no longer configured is forgotten."""
    now = timezone.now()
    for pulse in Pulse.objects.select_for_update().order_by("cause"):
        cause = Cause(pulse.cause)
        if cause not in (Cause.SERVER, Cause.SERVING, settings.MAIL_COMES_BY):
            pulse.delete()
            end(cause)
        elif now - pulse.at > PATIENCE[cause]:
            begin(cause, pulse.at)


def heard_until(now: datetime) -> datetime:
    """Up to when everything is known to have worked. What died just now is no outage yet, and may become one."""
    earliest = Pulse.objects.aggregate(at=Min("at"))["at"]
    return min(earliest or now, now)


def outages_since(moment: datetime, now: datetime) -> tuple[Interval, ...]:
    """One that lasts reaches up to `now`.

    A trial's `now` may lie ahead, as if the site had been up until then. Only the mail server can be down in that time.
    """
    return tuple(
        Interval(outage.start, outage.end or (now if outage.cause == Cause.SENDING else min(now, timezone.now())))
        for outage in _not_over_by(moment)
    )


def ended_outages_since(moment: datetime) -> tuple[Interval, ...]:
    """None while any lasts: outages overlap, and their time can be added up only afterwards."""
    outages = _not_over_by(moment)
    ended = tuple(Interval(outage.start, outage.end) for outage in outages if outage.end)
    return ended if len(ended) == len(outages) else ()


def _not_over_by(moment: datetime) -> QuerySet[Outage]:
    return Outage.objects.filter(Q(end=None) | Q(end__gt=moment))
