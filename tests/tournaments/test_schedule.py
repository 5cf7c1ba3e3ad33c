"""The arithmetic of clocks and calendars."""

from datetime import UTC, datetime, timedelta
from itertools import pairwise
from zoneinfo import ZoneInfo

import pytest

from games.actions import Terms
from games.api.games import Challenge
from games.engine.rule_sets import rules_named
from games.evidence import USUAL_DELAY
from games.outbox import holding
from tournaments import schedule
from tournaments.actions.plan import MOST_DAYS_PER_ROUND

HOUR, DAY = timedelta(hours=1), timedelta(days=1)
GAMES = [rules_named(name, {"length": length}) for name in ("card", "board") for length in ("full", "short")]
TABLES = [(rules, seats) for rules in GAMES for seats in rules.seat_counts]
LONGEST_DAILY_TURN = 27 * HOUR + USUAL_DELAY


def moment(text):
    return datetime.fromisoformat(text)


@pytest.mark.parametrize(("rules", "table_size"), TABLES)
def test_the_usual_days_are_enough_at_every_table_that_a_field_can_give(rules, table_size):
    days = schedule.usual_days(rules, table_size)

    assert days <= MOST_DAYS_PER_ROUND
    for seats in range(min(table_size, 2), table_size + 1):
        time, moves = schedule.seat_time(days * DAY, rules, seats), schedule.seat_moves(rules, seats)
        assert time.bank > moves * (26 * HOUR + USUAL_DELAY) + HOUR
        assert min(time.extra_move, time.first_move_hours * HOUR) > LONGEST_DAILY_TURN
        assert seats * (time.bank + time.reserve) <= days * DAY + timedelta(milliseconds=1)


def test_the_usual_days_for_two():
    assert [schedule.usual_days(rules, 2) for rules in GAMES] == [63, 32, 79, 40]


def test_a_friendly_game_has_enough_for_each_move():
    for hours in (Terms().hours_per_move, Challenge.model_fields["hours_per_move"].default):
        assert hours * HOUR > LONGEST_DAILY_TURN


@pytest.mark.parametrize("hour", [0, 2, 3, 8])
def test_two_digests_are_more_than_a_day_apart_once_a_year_and_by_an_hour(hour):
    days = [datetime(2027, 1, 1, tzinfo=UTC).date() + number * DAY for number in range(366)]
    gaps = [
        later - earlier
        for earlier, later in pairwise(holding.at_hour(ZoneInfo("Europe/Berlin"), hour, day) for day in days)
    ]

    assert [gap for gap in gaps if gap > DAY] == [25 * HOUR]


@pytest.mark.parametrize(
    ("at", "zone", "end"),
    [
        ("2027-01-10T12:00Z", "Europe/Berlin", "2027-01-10T23:59:59+01:00"),
        ("2027-01-10T23:59:59+01:00", "Europe/Berlin", "2027-01-10T23:59:59+01:00"),
        ("2027-01-10T23:59:59.5+01:00", "Europe/Berlin", "2027-01-11T23:59:59+01:00"),
        ("2027-03-28T00:30+01:00", "Europe/Berlin", "2027-03-28T23:59:59+02:00"),
        ("2027-01-10T12:00Z", "Pacific/Auckland", "2027-01-11T23:59:59+13:00"),
        ("2027-04-03T23:30-03:00", "America/Santiago", "2027-04-03T23:59:59-04:00"),
        ("2027-01-10T12:00Z", "", "2027-01-10T12:00Z"),
    ],
)
def test_the_end_of_a_day(at, zone, end):
    assert schedule.end_of_day(moment(at), zone) == moment(end)


@pytest.mark.parametrize("review", [timedelta(), schedule.REVIEW])
def test_no_round_loses_an_hour_to_summer_time(review):
    zone = ZoneInfo("Europe/Berlin")
    dates = schedule.calendar(datetime(2027, 1, 10, 18, tzinfo=zone), 12, 32 * DAY, review, zone.key)

    assert all(32 * DAY <= end - start < 33 * DAY for start, end in dates)
    assert {f"{end.astimezone(zone):%H:%M}" for _start, end in dates} == {"23:59"}
    assert all(later.start == earlier.end + review for earlier, later in pairwise(dates))


def test_the_likely_round_is_never_longer_than_the_round():
    assert schedule.likely_round(5 * DAY, GAMES[0], 2) == 5 * DAY
