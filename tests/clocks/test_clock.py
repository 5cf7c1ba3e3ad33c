from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from games.clocks.clock import Clock, Interval

START = datetime(2027, 3, 26, 12, tzinfo=UTC)
HOUR = timedelta(hours=1)


def at(hours):
    return START + hours * HOUR


@pytest.mark.parametrize(("allowance", "bank", "due"), [(48, 0, 48), (0, 100, 100), (24, 10, 34)])
def test_the_deadline_is_allowance_and_bank(allowance, bank, due):
    assert Clock(START, allowance * HOUR, bank * HOUR).deadline == at(due)


@pytest.mark.parametrize(("moved", "left"), [(-1, 10), (5, 10), (24, 10), (27, 7), (34, 0), (50, 0)])
def test_the_bank_covers_only_the_overrun(moved, left):
    assert Clock(START, 24 * HOUR, 10 * HOUR).bank_left(at(moved)) == left * HOUR


def test_overlapping_pauses_count_once_and_only_within_the_turn():
    spans = [(4, 8), (-5, 1), (6, 9), (5, 6), (16, 30)]
    clock = Clock(START, 10 * HOUR, 0 * HOUR, tuple(Interval(at(start), at(end)) for start, end in spans))

    assert clock.deadline == at(16)
    assert clock.used(at(7)) == 3 * HOUR


def test_reminders_come_at_half_time_and_with_a_tenth_left():
    assert Clock(START, 60 * HOUR, 40 * HOUR).reminders() == [at(50), at(90)]


def test_a_change_to_summer_time_takes_no_hour_away():
    assert Clock(START.astimezone(ZoneInfo("Europe/Oslo")), 48 * HOUR, 0 * HOUR).deadline == at(48)


@pytest.mark.parametrize(("lead", "hours"), [(5, [50, 95]), (50, [50]), (70, [30, 50]), (100, [50, 90])])
def test_a_chosen_lead_replaces_the_tenth_where_it_fits(lead, hours):
    assert Clock(START, 100 * HOUR, 0 * HOUR).reminders(lead * HOUR) == list(map(at, hours))


@pytest.mark.parametrize(
    ("zone", "start", "deadline"),
    [
        ("Europe/Oslo", "2027-03-26T12:00+01:00", "2027-03-29T12:00+02:00"),
        ("Europe/Oslo", "2027-10-29T12:00+02:00", "2027-11-01T12:00+01:00"),
        ("Pacific/Auckland", "2027-06-06T09:00+12:00", "2027-06-08T00:00+12:00"),
        ("America/New_York", "2027-06-07T09:00-04:00", "2027-06-08T09:00-04:00"),
    ],
)
def test_the_weekend_is_the_players_own_also_when_the_time_changes(zone, start, deadline):
    clock = Clock(datetime.fromisoformat(start), 24 * HOUR, 0 * HOUR, weekend_zone=zone)

    assert clock.deadline == datetime.fromisoformat(deadline)


def test_own_pauses_draw_on_the_reserve_but_not_during_an_outage():
    outage, vacation = Interval(at(3), at(5)), Interval(at(2), at(50))
    clock = Clock(START, 0 * HOUR, 10 * HOUR, (outage,), (vacation,), reserve=4 * HOUR)

    assert clock.deadline == at(16)
    assert [clock.reserve_left(at(hours)) for hours in (2, 5, 6, 12)] == [4 * HOUR, 3 * HOUR, 2 * HOUR, 0 * HOUR]
