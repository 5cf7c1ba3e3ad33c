"""All that tournaments do when their time has come, with nobody pressing anything."""

import logging
from collections.abc import Callable
from datetime import datetime
from functools import partial

from django.db.models import QuerySet

from tournaments import schedule
from tournaments.actions import calendar, opening, overrunning, own_pace, series, stepping
from tournaments.formats import SELF_PACED
from tournaments.models import Round, Tournament

logger = logging.getLogger(__name__)


def advance_due(now: datetime, *, defer_slow_pairing: bool = False) -> None:
    """With `defer_slow_pairing`, a large Swiss field is left to a task on the `bots` queue."""
    advance = partial(stepping.advance, defer_slow_pairing=defer_slow_pairing)
    to_start = Round.objects.filter(
        tournament__status=Tournament.Status.WAITING,
        tournament__starts_by_itself=True,
        number=1,
        starts_by__lte=now + schedule.REVIEW,
    )
    _for_each(to_start, opening.start_if_due, now)
    _for_each(Round.objects.filter(tournament__repeats_at__lte=now, number=1), series.repeat_if_due, now)
    stepping.advance_due(now, defer_slow_pairing=defer_slow_pairing)
    # Where everyone has a bye, no result will come to end the round.
    running = Round.objects.filter(tournament__status=Tournament.Status.PLAYING, state=Round.State.PLAYING)
    _for_each(running.filter(tables=None).exclude(tournament__system__in=SELF_PACED), advance, now)
    _for_each(own_pace.ready_to_end(now), advance, now)
    _for_each(own_pace.with_reminders(now), own_pace.remind, now)
    _for_each(calendar.rounds_on_the_clock().filter(ends_by__lt=now), overrunning.wait_for_games, now)


def _for_each(rounds: QuerySet[Round], step: Callable[[int, datetime], object], now: datetime) -> None:
    for round_ in rounds:
        try:
            step(round_.tournament_id, now)
        except Exception:
            logger.exception("Tournament %s could not take its next step. The others go on.", round_.tournament_id)
