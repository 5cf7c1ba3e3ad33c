"""When a mail may leave. Pure: a reader's wishes and a moment in, a moment out.

Hours are on the reader's wall clock. One that the change to summer time skips comes an hour later, and one that the
change back repeats counts the first time, so each comes once a day.
"""

from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo

DAY = timedelta(days=1)


@dataclass(frozen=True)
class Wishes:
    zone: ZoneInfo
    wants_each_turn: bool = True
    quiet: tuple[int, int] | None = None
    """From which hour until which. It may span midnight."""


def halfway(now: datetime, deadline: datetime) -> datetime:
    """No wish holds a mail about a turn beyond this."""
    start = now.astimezone(UTC)
    return start + max(deadline.astimezone(UTC) - start, timedelta()) / 2


def turn_leaves(wishes: Wishes, now: datetime, latest: datetime) -> datetime:
    return min(after_quiet(wishes, now), latest) if wishes.wants_each_turn else latest


def after_quiet(wishes: Wishes, now: datetime) -> datetime:
    """`now`, or the end of the quiet hours in which it lies."""
    if wishes.quiet is None:
        return now
    first, last = wishes.quiet
    day = next_day(wishes.zone, last, now)
    began = at_hour(wishes.zone, first, day - DAY if first > last else day)
    return at_hour(wishes.zone, last, day) if began <= now else now


def next_day(zone: ZoneInfo, hour: int, now: datetime) -> date:
    """The first day on which this hour is still to come."""
    day = now.astimezone(zone).date()
    while at_hour(zone, hour, day) <= now:
        day += DAY
    return day


def at_hour(zone: ZoneInfo, hour: int, day: date) -> datetime:
    return datetime.combine(day, time(hour), zone).astimezone(UTC)
