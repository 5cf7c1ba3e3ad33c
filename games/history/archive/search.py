"""Finds finished games, newest first, a page at a time. Nothing here counts or skips rows."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import Any, NamedTuple

from django.db.models import Exists, OuterRef, Q, QuerySet, TextField
from django.db.models.functions import Cast
from django.db.models.lookups import Exact

from games.engine.endings import Ending, Result
from games.engine.length import FULL, SHORT
from games.history.archive.imports import visible_imports
from games.history.archive.models import Filing, ImportFiling
from games.history.archive.shelves import EVERYTHING, SHORT_GAMES
from games.models import Game
from games.players.models import Player
from games.visibility import visible_games

EARLIEST = datetime(1970, 1, 1, tzinfo=UTC)
LATEST = datetime(3000, 1, 1, tzinfo=UTC)
MICROSECOND = timedelta(microseconds=1)
_USUAL_SHARES: dict[str, float] = {Ending.PLAYED_OUT: 0.9, Result.WON: 0.6, Result.LOST: 0.6, Result.DRAWN: 0.02}


class Place(NamedTuple):
    """Where a game stands in the order. A link that holds one shows the same games after more have finished."""

    ended_at: datetime
    game_id: int

    def __str__(self) -> str:
        return f"{(self.ended_at - EARLIEST) // MICROSECOND}-{self.game_id}"


def read_place(text: str) -> Place | None:
    moment, _, game_id = text.partition("-")
    if not (text.isascii() and moment.isdigit() and game_id.isdigit() and len(moment) <= 17 and len(game_id) <= 18):
        return None
    return Place(EARLIEST + int(moment) * MICROSECOND, int(game_id))


@dataclass(frozen=True)
class Shelf:
    key: str
    result: str = ""


@dataclass(frozen=True)
class Search:
    shelves: tuple[Shelf, ...] = ()
    """A game must be on all of them. The search walks along the first, so that should be the shortest."""
    rules: str = ""
    ending: str = ""
    since: datetime = EARLIEST
    until: datetime = LATEST
    among_imports: bool = False
    length: str = ""


@dataclass(frozen=True)
class Page:
    game_ids: list[int]
    newer: Place | None
    """What to pass as `after` for the page before this one, if there is one."""
    older: Place | None


def page(
    search: Search, viewer: Player | None, size: int, before: Place | None = None, after: Place | None = None
) -> Page:
    if after:
        places = _walk(search, viewer, size + 1, after, is_backwards=True)
        if len(places) > size:
            return Page([place.game_id for place in reversed(places[:size])], places[size - 1], places[0])
        before = None
    places = _walk(search, viewer, size + 1, before)
    newer = (places[0] if places else before) if before else None
    return Page([place.game_id for place in places[:size]], newer, places[size - 1] if len(places) > size else None)


def batches(search: Search, viewer: Player | None, size: int) -> Iterator[list[int]]:
    """The ids of all that is found. No query stays open between two batches, however slowly they are read."""
    found = page(search, viewer, size)
    yield found.game_ids
    while found.older:
        found = page(search, viewer, size, before=found.older)
        yield found.game_ids


def _walk(
    search: Search, viewer: Player | None, count: int, start: Place | None, is_backwards: bool = False
) -> list[Place]:
    filings, since, until = _filings(search, viewer), search.since, search.until
    # The start narrows the one range of dates: given two bounds on a side, SQLite may seek by the wrong one.
    if start and is_backwards:
        since = max(since, start.ended_at)
        filings = filings.filter(~Q(ended_at=start.ended_at, game_id__lte=start.game_id))
    elif start:
        until = min(until, start.ended_at)
        filings = filings.filter(~Q(ended_at=start.ended_at, game_id__gte=start.game_id))
    order = ("ended_at", "game_id") if is_backwards else ("-ended_at", "-game_id")
    found = filings.filter(ended_at__range=(since, until)).order_by(*order).values_list("ended_at", "game_id")
    return [Place(*row) for row in found[:count]]


def _filings(search: Search, viewer: Player | None) -> QuerySet[Any]:
    everything: QuerySet[Any] = ImportFiling.objects.all() if search.among_imports else Filing.objects.all()
    of_length = [Shelf(SHORT_GAMES)] if search.length == SHORT else []
    first, *others = [*search.shelves, *of_length] or [Shelf(EVERYTHING)]
    terms = _rarest_first(search, first.result)
    filings = everything.filter(shelf=first.key, **dict(terms[:1]))
    for column, value in terms[1:]:
        # SQLite has no statistics to choose an index by. A cast leaves it only that of the rarest term.
        filings = filings.filter(Exact(Cast(column, TextField()), value))
    for shelf in others:
        on_shelf = everything.filter(game=OuterRef("game"), **_given(shelf=shelf.key, result=shelf.result))
        filings = filings.filter(Exists(on_shelf))
    if search.length == FULL:
        filings = filings.filter(~Exists(everything.filter(game=OuterRef("game"), shelf=SHORT_GAMES)))
    if search.among_imports:
        return filings.filter(Exists(visible_imports(viewer).filter(pk=OuterRef("game"))))
    # A game whose loss on time was forgiven stays filed while it goes on.
    return filings.filter(Exists(visible_games(viewer).filter(pk=OuterRef("game"), status=Game.Status.FINISHED)))


def _rarest_first(search: Search, result: str) -> list[tuple[str, str]]:
    terms = _given(ending=search.ending, rules=search.rules, result=result).items()
    return sorted(terms, key=lambda term: _USUAL_SHARES.get(term[1], 0.5 if term[0] == "rules" else 0))


def _given(**columns: str) -> dict[str, str]:
    return {column: value for column, value in columns.items() if value}
