from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.outbox import holding

BERLIN = ZoneInfo("Europe/Berlin")


def utc(text):
    return datetime.fromisoformat(text).replace(tzinfo=UTC)


@pytest.mark.parametrize(
    ("quiet", "now", "leaves"),
    [
        ((22, 7), "2027-01-10 20:59", "2027-01-10 20:59"),
        ((22, 7), "2027-01-10 21:00", "2027-01-11 06:00"),
        ((22, 7), "2027-01-11 06:00", "2027-01-11 06:00"),
        ((9, 17), "2027-01-11 12:00", "2027-01-11 16:00"),
        ((9, 17), "2027-01-11 19:00", "2027-01-11 19:00"),
        ((22, 7), "2027-03-27 23:00", "2027-03-28 05:00"),
        ((22, 2), "2027-03-27 23:00", "2027-03-28 01:00"),
        ((22, 7), "2027-10-30 23:00", "2027-10-31 06:00"),
    ],
)
def test_quiet_hours_follow_the_wall_clock(quiet, now, leaves):
    assert holding.after_quiet(holding.Wishes(BERLIN, quiet=quiet), utc(now)) == utc(leaves)


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.integers(0, 9000), st.integers(1, 700), st.booleans(), st.tuples(st.integers(0, 23), st.integers(0, 23)))
def test_no_wish_holds_a_turn_past_half_of_its_time(start, hours, each, quiet):
    now, left = utc("2027-01-01") + timedelta(hours=start), timedelta(hours=hours)

    leaves = holding.turn_leaves(holding.Wishes(BERLIN, each, quiet), now, holding.halfway(now, now + left))

    assert now <= leaves <= now + left / 2
