"""Notices that the system clock was set. A jump forward looks like an outage, and is credited like one."""

import logging
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import F, Max, Model, Q, QuerySet
from django.db.models.functions import Least
from django.utils import timezone

from games.clocks.outages.models import Cause, ClockStep, Deferral, Outage, Pulse
from games.lib.locks import update_in_order

logger = logging.getLogger(__name__)

SKEW = timedelta(seconds=10)
"""By how much the clocks of two machines may differ."""
UNLIKELY_OUTAGE = timedelta(days=100)
DOUBT = timedelta(days=1)


def notice_step(was_at: datetime | None = None) -> None:
    """Records a step if a pulse, or `was_at`, lies in the future, and leaves no pulse or outage there."""
    if _lies_ahead(was_at or Pulse.objects.aggregate(at=Max("at"))["at"]):
        _record_step(was_at)


def clock_is_in_doubt() -> bool:
    """For a day after a gap of months, which is more likely a wrong clock. What cannot be undone waits meanwhile."""
    now = timezone.now()
    is_recent = Q(end=None, start__lt=now - UNLIKELY_OUTAGE) | Q(
        end__gt=now - DOUBT, start__lt=F("end") - UNLIKELY_OUTAGE
    )
    is_unnoticed = Pulse.objects.filter(cause=Cause.SERVER, at__lt=now - UNLIKELY_OUTAGE).exists()
    return is_unnoticed or Outage.objects.filter(is_recent, cause=Cause.SERVER).exists()


def steps_since(moment: datetime) -> int:
    return ClockStep.objects.filter(set_to__gt=moment).count()


def cap(rows: QuerySet[Model], column: str, latest: datetime) -> None:
    update_in_order(rows.filter(**{f"{column}__gt": latest}), **{column: latest})


def take_back(rows: QuerySet[Model], column: str, step: ClockStep) -> None:
    """For a column that says when something happened. Its rows keep their order."""
    now = timezone.now()
    update_in_order(rows.filter(**{f"{column}__gt": now}), **{column: Least(F(column) - step.size, now)})


def _lies_ahead(moment: datetime | None) -> bool:
    return moment is not None and moment > timezone.now() + SKEW


@transaction.atomic
def _record_step(was_at: datetime | None) -> None:
    pulses = [pulse.at for pulse in Pulse.objects.select_for_update().order_by("cause")]
    was_at = max(filter(None, [was_at, *pulses]), default=None)
    if was_at is None or not _lies_ahead(was_at):
        return  # Another process was faster.
    now = timezone.now()
    step = ClockStep(was_at=was_at, set_to=now)
    for outage in Outage.objects.filter(cause=Cause.SERVER, start__lte=now + DOUBT, end__gt=now):
        if outage.end and abs(outage.end - outage.start - step.size) < step.size / 10:
            step.jumped_from, step.jumped_to = outage.start, outage.end
    step.save()
    logger.warning("The system clock was set back by %s. The times that were written ahead are repaired.", step.size)

    # The false outage of a jump ends now, so all the time under the wrong clock is credited, and no more.
    Outage.objects.filter(end__gt=now).update(end=now, next_game=0)
    cap(Outage.objects.all(), "start", now)
    cap(Deferral.objects.all(), "start", now)
    cap(Deferral.objects.all(), "end", now)
    cap(Pulse.objects.all(), "at", now)
