"""When someone who plays at their own pace is reminded, and when an event comes round again. Pure."""

from calendar import monthrange
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

from tournaments.schedule import DAY

WEEK = 7 * DAY
QUIET = timedelta(hours=20)
"""Nobody is reminded of a turn that is younger."""
LAST_CALL = 2 * DAY

DAYS_BETWEEN = {"week": 7, "month": 28}
"""The least, for each way to repeat."""


def reminder_due(last_moment: datetime, moves_left: int, turn_began: datetime) -> datetime:
    """From when the moves left exceed the days left. A move only ever makes it later."""
    return max(last_moment - moves_left * DAY, turn_began + QUIET)


def next_reminder(last_moment: datetime, reminded_at: datetime) -> datetime:
    """The earliest: after a week, or once more shortly before the end."""
    last_call = last_moment - LAST_CALL
    if reminded_at + LAST_CALL > last_call:
        return reminded_at + WEEK
    return last_call if reminded_at + WEEK + LAST_CALL > last_call else reminded_at + WEEK


def next_time(moment: datetime, repeats: str, zone: str) -> datetime:
    """At the same hour there. A day that the next month lacks becomes its last."""
    local = moment.astimezone(ZoneInfo(zone))
    if repeats == "week":
        return (local + WEEK).astimezone(UTC)
    year, month = local.year + local.month // 12, local.month % 12 + 1
    return local.replace(year=year, month=month, day=min(local.day, monthrange(year, month)[1])).astimezone(UTC)
