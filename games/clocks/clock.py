"""The clock of one turn. Pure: allowance, bank and paused intervals in, a deadline out."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import UTC, datetime, time, timedelta
from functools import cached_property
from typing import NamedTuple
from zoneinfo import ZoneInfo

NO_TIME = timedelta()
WEEK = timedelta(days=7)
SATURDAY = 5


class Interval(NamedTuple):
    start: datetime
    end: datetime


@dataclass(frozen=True)
class Clock:
    """The allowance runs first, and then the bank. Intervals may overlap and come in any order."""

    started: datetime
    allowance: timedelta
    bank: timedelta
    pauses: tuple[Interval, ...] = ()
    """Those that cost the player nothing: outages, and an organiser's."""
    vacations: tuple[Interval, ...] = ()
    weekend_zone: str = ""
    """The zone in which the clock rests on Saturday and Sunday, if it does."""
    reserve: timedelta | None = None
    """How long vacations and weekends may stop the clock in all. None is without limit."""
    unreached: tuple[Interval, ...] = ()
    """When the player's address refused the mail about this turn."""
    patience: timedelta = NO_TIME
    """How long that may stop the clock. A pause uses none of it."""

    @property
    def budget(self) -> timedelta:
        return self.allowance + self.bank

    @property
    def deadline(self) -> datetime:
        return self.after_running(self.budget)

    def after_running(self, duration: timedelta) -> datetime:
        """The moment at which the clock has run for this long."""
        moment = self.started.astimezone(UTC) + duration
        for start, end in self._stops:
            if start >= moment:
                break
            moment += end - start
        return moment

    def used(self, at: datetime) -> timedelta:
        return max(at.astimezone(UTC) - self.started - length(self._stops, until=at), NO_TIME)

    def bank_left(self, at: datetime) -> timedelta:
        return max(min(self.bank, self.budget - self.used(at)), NO_TIME)

    def reserve_left(self, at: datetime) -> timedelta | None:
        return None if self.reserve is None else self.reserve - length(self._own_stops, until=at)

    def patience_used(self, at: datetime) -> timedelta:
        return length(self._unreached_stops, until=at)

    def reminders(self, lead: timedelta | None = None) -> list[datetime]:
        """At half time, and when the lead is left on the clock: a tenth, unless one is given that fits."""
        last = lead if lead and lead < self.budget else self.budget / 10
        return [self.after_running(duration) for duration in sorted({self.budget / 2, self.budget - last})]

    @cached_property
    def _stops(self) -> list[Interval]:
        return list(merged([*self._free_stops, *self._own_stops], since=self.started))

    @cached_property
    def _free_stops(self) -> list[Interval]:
        return list(merged([*self.pauses, *self._unreached_stops], since=self.started))

    @cached_property
    def _unreached_stops(self) -> list[Interval]:
        stops = _without(merged(self.unreached, since=self.started), list(merged(self.pauses, since=self.started)))
        return list(_first(stops, self.patience))

    @cached_property
    def _own_stops(self) -> list[Interval]:
        wished = merged([*self.vacations, *self._weekends()], since=self.started)
        stops = _without(wished, self._free_stops)
        return list(stops if self.reserve is None else _first(stops, self.reserve))

    def _weekends(self) -> Iterator[Interval]:
        if not self.weekend_zone:
            return
        zone = ZoneInfo(self.weekend_zone)
        today = self.started.astimezone(zone).date()
        saturday = datetime.combine(today - timedelta(days=(today.weekday() - SATURDAY) % 7), time(), zone)
        # Weekends are less than half of all time, so this many reach past any deadline.
        for week in range(2 * (self.budget + length([*self._free_stops, *self.vacations])) // WEEK + 3):
            # Arithmetic on zoned times keeps the wall clock, so a weekend with a change of time has 47 or 49 hours.
            yield Interval(saturday + week * WEEK, saturday + week * WEEK + timedelta(days=2))


def merged(intervals: Iterable[Interval], since: datetime) -> Iterator[Interval]:
    """The same time from `since` on, as separate intervals in order and in UTC."""
    covered = since.astimezone(UTC)
    for start, end in sorted((start.astimezone(UTC), end.astimezone(UTC)) for start, end in intervals):
        if end > max(start, covered):
            yield Interval(max(start, covered), end)
            covered = end


def length(intervals: Iterable[Interval], until: datetime | None = None) -> timedelta:
    return sum((max(min(end, until or end) - start, NO_TIME) for start, end in intervals), NO_TIME)


def _without(intervals: Iterable[Interval], holes: list[Interval]) -> Iterator[Interval]:
    for start, end in intervals:
        for hole in holes:
            if hole.start < end and start < hole.end:
                if start < hole.start:
                    yield Interval(start, hole.start)
                start = hole.end
        if start < end:
            yield Interval(start, end)


def _first(intervals: Iterable[Interval], duration: timedelta) -> Iterator[Interval]:
    for start, end in intervals:
        if duration <= NO_TIME:
            return
        yield Interval(start, min(end, start + duration))
        duration -= end - start
