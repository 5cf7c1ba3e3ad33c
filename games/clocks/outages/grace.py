"""After a time in which replies could not reach us, their senders need hours to try again. Nobody is late meanwhile.

The grace stops no clock. It only puts off what follows when one runs out.
"""

from datetime import datetime, timedelta

from django.conf import settings
from django.db.models import Q
from django.utils import timezone

from games.clocks.clock import NO_TIME, Clock, Interval, merged
from games.clocks.outages.deferrals import deferrals_since
from games.clocks.outages.models import Cause, Outage

KEEPS_REPLIES_OUT = (Cause.SERVER, Cause.SERVING, Cause.LISTENING, Cause.FETCHING)
LONGEST = timedelta(hours=72)
"""Past a deadline, outages apart. A stranger who keeps the listener full must not put off every flag for ever."""


def last_call(deadline: datetime) -> datetime:
    """Until when a reply counts that was due at `deadline`: the end of the grace in which that lies, if any."""
    grace = timedelta(hours=settings.GRACE_HOURS)
    if not grace:
        return deadline
    since = deadline - grace - LONGEST
    outages, unable_to_send = _outages_since(since, *KEEPS_REPLIES_OUT), _outages_since(since, Cause.SENDING)
    # A reply that comes back may need our answer, so the grace does not run while no mail can leave.
    graces = [
        Interval(start, Clock(end, grace, NO_TIME, unable_to_send).deadline)
        for start, end in (*outages, *deferrals_since(since))
    ]
    end = deadline
    for span in merged(graces, since=deadline):
        if span.start > end:
            break
        end = span.end
    return min(end, Clock(deadline, LONGEST, NO_TIME, outages + unable_to_send).deadline)


def grace_until(now: datetime) -> datetime | None:
    """The end of the grace that runs now."""
    end = last_call(now)
    return end if end > now else None


def grace_end(deadline: datetime | None) -> datetime | None:
    """For a deadline that has passed, and that a grace still holds open. Any other costs no query."""
    now = timezone.now()
    end = last_call(deadline) if deadline and deadline <= now else now
    return end if end > now else None


def _outages_since(moment: datetime, *causes: Cause) -> tuple[Interval, ...]:
    rows = Outage.objects.filter(Q(end=None) | Q(end__gt=moment), cause__in=causes)
    return tuple(Interval(row.start, row.end or timezone.now()) for row in rows)
