"""Stored standings, a page at a time. Names and withdrawals are not stored with them, and so are never out of date."""

from collections.abc import Iterable, Iterator
from itertools import batched
from typing import Any, NamedTuple

from django.db.models import Exists, F, OuterRef, QuerySet, Window
from django.db.models.functions import Rank

from games.players.models import Player
from tournaments import admission
from tournaments.entrants import Entrant
from tournaments.models import Entry, Tournament
from tournaments.scores import columns
from tournaments.standings import Standing, Working

BATCH = 100
"""An export holds only so many rows at a time."""


class Line(NamedTuple):
    entry: Entry
    standing: Standing


def ranks(tournament: Tournament) -> QuerySet[Any, tuple[int, int]]:
    """Each starting number with its rank, best first. Slice or reorder it, but a filter would change the ranks."""
    ranked = tournament.standings.annotate(rank=Window(Rank(), order_by="sort_key"))
    return ranked.order_by("sort_key", "number").values_list("number", "rank")


def lines(tournament: Tournament, ranked: Iterable[tuple[int, int]]) -> Iterator[Line]:
    """For any part of `ranks`, in its order."""
    for batch in map(dict, batched(ranked, BATCH, strict=False)):
        entries = {entry.number: entry for entry in _entries(tournament).filter(number__in=list(batch))}
        yield from (_line(tournament, entries[number], rank) for number, rank in batch.items())


def line_of(tournament: Tournament, player: Player) -> Line | None:
    entry = _entries(tournament).filter(player=player).exclude(number=None).first()
    if entry is None:
        return None
    return _line(tournament, entry, tournament.standings.filter(sort_key__lt=entry.sort_key).count() + 1)


def working_of(entry: Entry, code: str) -> Working:
    return columns.read_working(entry.standing.workings[code])


def _entries(tournament: Tournament) -> QuerySet[Any]:
    stored = {column: F(f"standing__{column}") for column in ("sort_key", "results", "totals")}
    is_disqualified = Exists(admission.disqualified(tournament).filter(pk=OuterRef("player")))
    entries = tournament.entries.select_related("player").order_by()
    # The annotation fills the cached property of the same name.
    return entries.annotate(**stored, is_disqualified=is_disqualified)  # type: ignore[no-redef]


def _line(tournament: Tournament, entry: Any, rank: int) -> Line:
    points, *values = map(columns.read_fraction, entry.totals)
    entrant = Entrant(entry.number, entry.player.username, tuple(map(columns.read_result, entry.results)), entry.rating)
    return Line(entry, Standing(entrant, points, dict(zip(tournament.tiebreaks, values, strict=True)), rank))
