"""Why a table's result is odd, read from the events of its game."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import datetime
from typing import Any, NamedTuple

from django.db.models import OuterRef, Subquery

from games.engine import outcome
from games.engine.outcome import EventKind
from games.models import Event, Move
from tournaments.entrants import Remark

_OF_LEAVING = {EventKind.RESIGNED: Remark.RESIGNED, EventKind.TIMED_OUT: Remark.ON_TIME}


class Oddity(NamedTuple):
    is_ruled: bool
    left: dict[int | None, tuple[Remark, int]]
    """By seat: how its player left, and their total until then. What a stand-in added is not theirs."""
    voided_by: frozenset[int | None] = frozenset()
    """The seats whose absence made the game void. That is nobody's ruling."""


class _Details(NamedTuple):
    remark: Remark | None
    total: int
    at: datetime


def oddities(table_ids: Iterable[Any]) -> dict[int, Oddity]:
    """By table, for those of these whose game has any event. One query."""
    own_moves = Move.objects.filter(game=OuterRef("game"), seat=OuterRef("seat"), turn__lt=OuterRef("before_move"))
    rows = Event.objects.filter(game__tournament_table__in=table_ids).annotate(
        own_total=Subquery(own_moves.order_by("-turn").values("total")[:1])
    )
    tables: defaultdict[int, dict[outcome.Event, _Details]] = defaultdict(dict)
    for table, kind, seat, before_move, is_imposed, total, at in rows.values_list(
        "game__tournament_table", "kind", "seat", "before_move", "is_imposed", "own_total", "at"
    ):
        event = outcome.Event(EventKind(kind), seat, before_move)
        # Someone who is forgiven can run out of time again at the same move, and then that is the later event.
        tables[table].pop(event, None)
        remark = Remark.DISQUALIFIED if is_imposed else _OF_LEAVING.get(event.kind)
        tables[table][event] = _Details(remark, total or 0, at)
    return {table: _oddity(events) for table, events in tables.items()}


def _oddity(details: dict[outcome.Event, _Details]) -> Oddity:
    events = list(details)
    gone = outcome.leavers(events)
    left: dict[int | None, tuple[Remark, int]] = {
        event.seat: (each.remark, each.total) for event, each in details.items() if each.remark and event.seat in gone
    }
    ruling = outcome.last_ruling(events)
    no_shows = {event.seat: each.at for event, each in details.items() if event.kind == EventKind.NO_SHOW}
    if ruling and ruling.kind == EventKind.VOID and details[ruling].at in no_shows.values():
        return Oddity(False, left, frozenset(no_shows))
    return Oddity(ruling is not None, left)
