"""No mix of pauses, outages and reminders takes time from a player or flags one early."""

from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
import time_machine
from django.db import transaction
from django.test import override_settings
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from games import actions
from games.clocks.clock import Clock, Interval
from games.clocks.outages import heartbeats
from games.clocks.outages.models import Cause, Pulse
from games.jobs.sweep import sweep_now
from games.outbox.delivery import deliver_due
from games.outbox.models import Mail
from tests.playing import fresh, start_game

pytestmark = pytest.mark.slow

HOUR = timedelta(hours=1)
STARTS = st.sampled_from([datetime(2027, 3, 24, 9, tzinfo=UTC), datetime(2027, 10, 30, 22, tzinfo=UTC)])
ZONES = st.sampled_from(["", "Europe/Oslo", "Pacific/Auckland"])
SPANS = st.lists(st.tuples(st.integers(-30, 200), st.integers(1, 80)), max_size=4)


def is_weekend(moment, zone):
    return bool(zone) and moment.astimezone(ZoneInfo(zone)).weekday() >= 5


@settings(derandomize=True, database=None, deadline=None, max_examples=300)
@given(STARTS, st.integers(1, 150), SPANS, SPANS, ZONES, st.none() | st.integers(0, 100))
def test_the_clock_agrees_with_counting_hour_by_hour(start, budget, pauses, vacations, zone, reserve):
    def intervals(spans):
        return tuple(Interval(start + first * HOUR, start + (first + hours) * HOUR) for first, hours in spans)

    limit = None if reserve is None else reserve * HOUR
    clock = Clock(start, budget * HOUR, 0 * HOUR, intervals(pauses), intervals(vacations), zone, limit)
    moment, used, spare = start, 0, 10**6 if reserve is None else reserve
    while used < budget:
        is_own = is_weekend(moment, zone) or any(first <= moment < end for first, end in clock.vacations)
        if not any(first <= moment < end for first, end in clock.pauses):
            used, spare = (used, spare - 1) if is_own and spare else (used + 1, spare)
        moment += HOUR
        assert clock.used(moment) == used * HOUR

    assert clock.deadline == moment


STEPS = st.lists(
    st.tuples(st.sampled_from(["run", "run", "run", "down", "no mail", "vacation"]), st.integers(1, 24)), max_size=12
)


@settings(derandomize=True, database=None, deadline=None, max_examples=12, suppress_health_check=list(HealthCheck))
@given(STARTS, ZONES, STEPS)
def test_the_sweep_flags_when_the_time_is_used_up_and_not_before(ada, ben, start, zone, steps):
    with time_machine.travel(start, tick=False) as clock, transaction.atomic(), override_settings(GRACE_HOURS=0):
        ada.pauses_weekends, ada.time_zone = bool(zone), zone or "UTC"
        ada.save()
        game, now, used, away_until = start_game(ada, ben, hours_per_move=30), start, 0, start
        deliver_due()
        sweep_now()
        for what, hours in [*steps, *[("run", 9)] * 20]:
            if what == "vacation" and away_until <= now:
                away_until = actions.take_vacation(ada, 1, now).end
            if what == "no mail":
                heartbeats.begin(Cause.SENDING)
            for _ in range(hours):
                used += what in ("run", "vacation") and not is_weekend(now, zone) and away_until <= now
                now += HOUR
            clock.move_to(now)
            if what != "down":
                Pulse.objects.update(at=now)
            sweep_now()
            heartbeats.end(Cause.SENDING)

            assert (fresh(game).status == "finished") == (used >= 30)
            if used >= 30:
                break
            reminders = [mail.facts["number"] for mail in Mail.objects.filter(notice="reminder")]
            assert len(set(reminders)) == len(reminders)
            assert max(reminders, default=0) == (used >= 15) + (used >= 27)
        assert used >= 30
        transaction.set_rollback(True)
