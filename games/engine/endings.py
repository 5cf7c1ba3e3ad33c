"""How a game ended, and how it went for a seat."""

from collections.abc import Sequence
from enum import StrEnum

from games.engine import outcome
from games.engine.outcome import Event, EventKind
from games.engine.top import SOLO


class Ending(StrEnum):
    PLAYED_OUT = "played_out"
    RESIGNED = "resigned"
    ON_TIME = "on_time"
    FORFEIT = "forfeit"
    RULED = "ruled"
    VOID = "void"
    UNFINISHED = "unfinished"
    """A solo that was ended early, or an imported game that breaks off."""


class Result(StrEnum):
    WON = "won"
    LOST = "lost"
    DRAWN = "drawn"


_BY_LEAVING = {
    EventKind.RESIGNED: Ending.RESIGNED,
    EventKind.TIMED_OUT: Ending.ON_TIME,
    EventKind.NO_SHOW: Ending.FORFEIT,
}


def ending_of(players: Sequence[str], events: Sequence[Event]) -> Ending:
    """Of a game that is over. One that the others finished after someone left was played out."""
    if ruling := outcome.last_ruling(events):
        if ruling.kind == EventKind.VOID:
            return Ending.VOID
        return Ending.FORFEIT if sum(place is not None for place in ruling.places) <= 1 else Ending.RULED
    left = outcome.leavers(events)
    if not outcome.is_deserted(players, left):
        return Ending.PLAYED_OUT
    if len(players) == SOLO:
        return Ending.UNFINISHED
    return next(_BY_LEAVING[each.kind] for each in reversed(events) if each.kind in _BY_LEAVING and each.seat in left)


def result_of(places: Sequence[int | None], seat: int) -> Result | None:
    """To share first place is to draw. None in a game that nobody won, which a solo is too."""
    if 1 not in places or len(places) == SOLO:
        return None
    if places[seat] != 1:
        return Result.LOST
    return Result.WON if places.count(1) == 1 else Result.DRAWN
