"""Leaving a game early, rulings on it, and who comes where."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from enum import StrEnum

BOT_PREFIX = "bot-"


class EventKind(StrEnum):
    RESIGNED = "resigned"
    TIMED_OUT = "timed_out"
    TAKEN_OVER = "taken_over"
    FORGIVEN = "forgiven"
    NO_SHOW = "no_show"
    VOID = "void"
    CORRECTED = "corrected"


LEAVING = (EventKind.RESIGNED, EventKind.TIMED_OUT, EventKind.NO_SHOW)
RULINGS = (EventKind.VOID, EventKind.CORRECTED)
"""These end a game that still runs, and the last one decides its places."""


@dataclass(frozen=True)
class Event:
    kind: EventKind
    seat: int | None
    """None for a ruling."""
    before_move: int
    places: tuple[int | None, ...] = ()
    """Of a ruling, for each seat. None is for someone who did not play."""


def leavers(events: Sequence[Event]) -> list[int]:
    """The seats whose players left, earliest first."""
    left: list[int] = []
    for event in events:
        if event.kind in LEAVING and event.seat is not None and event.seat not in left:
            left.append(event.seat)
        elif event.kind == EventKind.FORGIVEN and event.seat in left:
            left.remove(event.seat)
    return left


def is_deserted(players: Sequence[str], left: Collection[int]) -> bool:
    """For a record, in which only its name tells a bot from a person."""
    return too_few_remain([seat for seat, name in enumerate(players) if not name.startswith(BOT_PREFIX)], left)


def too_few_remain(people: Collection[int], left: Collection[int]) -> bool:
    """Whether the game ends because people left their seats: with one person remaining, or none among bots."""
    return bool(left) and sum(seat not in left for seat in people) <= 1


def places(totals: Sequence[int], left: Sequence[int] = ()) -> list[int]:
    """Each seat's place, from 1. Equal totals share one. Who left is below all who stayed, the earliest last."""
    merits = [(0, left.index(seat)) if seat in left else (1, total) for seat, total in enumerate(totals)]
    return [1 + sum(other > merit for other in merits) for merit in merits]


def last_ruling(events: Sequence[Event]) -> Event | None:
    return next((event for event in reversed(events) if event.kind in RULINGS), None)


def final_places(totals: Sequence[int], events: Sequence[Event]) -> list[int | None]:
    ruling = last_ruling(events)
    return list(ruling.places if ruling else places(totals, leavers(events)))


def absentees(events: Sequence[Event]) -> set[int]:
    """The seats for which the game counts as not played."""
    if ruling := last_ruling(events):
        return {seat for seat, place in enumerate(ruling.places) if place is None}
    return set(leavers([event for event in events if event.kind == EventKind.NO_SHOW]))
