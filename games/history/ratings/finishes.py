"""Who came where: all that ratings know of a finished game, or of a table that had no game."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from datetime import datetime

from games.engine.outcome import EventKind, absentees, leavers
from games.models import Game
from games.players.models import Player


@dataclass(frozen=True)
class Placing:
    player: Player
    place: int
    ran_out_of_time: bool = False


@dataclass(frozen=True)
class Finish:
    """It has a game or a table, never both, so that nothing counts twice."""

    rules_name: str
    ended_at: datetime
    placings: list[Placing]
    """Of those who played."""
    is_fair: bool = True
    """Otherwise it counts in players' records, but not in their ratings."""
    game_id: int | None = None
    table_id: int = 0


@dataclass(frozen=True)
class TableSource:
    """Results without a game. The package that stores them calls `note_tables` when one may count differently."""

    table_ids: Callable[[], Iterable[int]]
    """All that have such a result."""
    finishes: Callable[[Collection[int]], Iterable[Finish]]
    """For those of these tables that count."""


def finish_of(game: Game) -> Finish:
    assert game.ended_at is not None
    events = game.recorded_events()
    absent = absentees(events)
    late = leavers([event for event in events if event.kind in (EventKind.TIMED_OUT, EventKind.FORGIVEN)])
    placings = [
        Placing(seat.player, seat.place, seat.number in late)
        for seat in game.ordered_seats
        if seat.player and seat.place and seat.number not in absent
    ]
    # Whoever was forgiven may have seen every card, or had a bot move for them.
    is_fair = all(event.kind != EventKind.FORGIVEN for event in events)
    return Finish(game.rules_name, game.ended_at, placings, is_fair, game_id=game.pk)
