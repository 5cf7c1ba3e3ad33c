"""The arithmetic of a tournament's calendar. Pure."""

from dataclasses import dataclass
from datetime import UTC, datetime, time, timedelta
from math import ceil
from zoneinfo import ZoneInfo

from games.clocks.clock import NO_TIME, Interval
from games.engine.position import Rules

DAY = timedelta(days=1)
LAST_SECOND = time(23, 59, 59)
FIRST_MOVE_WITHIN = timedelta(hours=72)
REVIEW = timedelta(days=2)
RESERVE_SHARE = 6
"""One part in this many of a seat's time is kept for its pauses."""
DAILY_MOVE = timedelta(hours=26)
"""A turn can begin just after the morning's digest, and its player takes two hours over the next one."""
LEEWAY = timedelta(hours=2)
"""Once in a game: for the day of 25 hours when summer time ends, and for the seconds that each digest takes."""


@dataclass(frozen=True)
class SeatTime:
    bank: timedelta
    reserve: timedelta
    per_move: timedelta

    @property
    def first_move_hours(self) -> int:
        """What a first move may take, rounded down. In a short round the seat's whole time runs out sooner."""
        return min(FIRST_MOVE_WITHIN, self.bank) // timedelta(hours=1)

    @property
    def extra_move(self) -> timedelta:
        """The least that a move beyond the usual number has. No bank could hold all that a board game may need."""
        return min(2 * self.per_move, DAILY_MOVE + LEEWAY)


def seat_moves(rules: Rules, seats: int) -> int:
    """The usual number of moves of the seat that has most."""
    return ceil(rules.usual_moves(seats) / seats)


def seat_time(round_length: timedelta, rules: Rules, seats: int) -> SeatTime:
    """Only one clock runs at a time, so a game ends within the sum of its seats' banks and reserves."""
    share = round_length / seats
    reserve = share / RESERVE_SHARE
    return SeatTime(share - reserve, reserve, (share - reserve) / seat_moves(rules, seats))


def usual_days(rules: Rules, seats: int) -> int:
    """The shortest round in which nobody who moves daily runs out of time, also at an uneven field's smaller tables."""
    banks = max(size * (seat_moves(rules, size) * DAILY_MOVE + LEEWAY) for size in range(min(seats, 2), seats + 1))
    return ceil(banks * RESERVE_SHARE / (RESERVE_SHARE - 1) / DAY)


def likely_round(round_length: timedelta, rules: Rules, seats: int) -> timedelta:
    """How long the slowest table takes if each player moves at their own hour of the day.

    Two get round the table in a day. More need another for each whose hour has passed when the turn reaches them.
    """
    days_to_get_round = max(min(seats // 2 + 1, seats - 1), 1)
    return min((seat_moves(rules, seats) * days_to_get_round + 1) * DAY, round_length)


def likely_length(dates: list[Interval], a_round: timedelta, has_fixed_dates: bool = False) -> timedelta:
    """Of a whole calendar, from its first round's start, if each round takes `a_round`."""
    return dates[-1].start - dates[0].start + a_round if has_fixed_dates else len(dates) * a_round


def review_time(reviews_pairings: bool) -> timedelta:
    return REVIEW if reviews_pairings else NO_TIME


def end_of_day(moment: datetime, zone: str) -> datetime:
    """The first end of a day in that zone that is not before the moment, in UTC. With no zone, the moment itself."""
    if not zone:
        return moment
    day = moment.astimezone(ZoneInfo(zone)).date()
    # Where summer time ends at midnight, a day's last hour comes twice. Where it begins at 23:00, that hour is missing.
    ends = (
        datetime.combine(day + days * DAY, LAST_SECOND.replace(fold=1), ZoneInfo(zone)).astimezone(UTC)
        for days in (0, 1)
    )
    return next(end for end in ends if end >= moment)


def calendar(
    start: datetime, rounds: int, round_length: timedelta, review: timedelta, zone: str = ""
) -> list[Interval]:
    """Each round's latest start and its last moment, which with a zone is the end of a day there."""
    dates, end = [], start.astimezone(UTC)
    for _ in range(rounds):
        begin = end + review
        end = end_of_day(begin + round_length, zone)
        dates.append(Interval(begin, end))
    return dates
