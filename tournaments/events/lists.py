"""Events of all kinds in one order. A list takes one query to choose its events, and one for each kind among them."""

from collections.abc import Iterable
from datetime import datetime
from typing import Any

from django.db.models import QuerySet, Value

from games.players.models import Player
from tournaments.events.base import Event, Kind
from tournaments.events.league import Leagues
from tournaments.events.match import Matches
from tournaments.events.tournament import Tournaments
from tournaments.models import Tournament

KINDS: dict[str, Kind] = {kind.name: kind for kind in (Tournaments(), Leagues(), Matches())}

_OWN_FIRST = ("-is_own", "-created_at")


def at_stage(stage: str, viewer: Player | None, now: datetime) -> QuerySet[Any]:
    """Finished ones by their end. Otherwise those of the viewer's clubs come first, and then the newest."""
    return _keys(viewer, now, ("-ended",) if stage == Tournament.Status.FINISHED else _OWN_FIRST, stage=stage)


def open_to(player: Player, now: datetime) -> QuerySet[Any]:
    return _keys(player, now, _OWN_FIRST, can_enter=True)


def described(keys: Iterable[dict[str, Any]], viewer: Player | None, now: datetime) -> list[Event]:
    """In the order of the keys, each of which has a `kind` and an `id`. What the viewer may not see is left out."""
    wanted = [(key["kind"], key["id"]) for key in keys]
    found = {
        (event.kind, event.id): event
        for kind in KINDS.values()
        if (ids := [pk for name, pk in wanted if name == kind.name])
        for event in kind.describe(kind.listed(viewer, now).filter(pk__in=ids), viewer, now)
    }
    return [found[key] for key in wanted if key in found]


def _keys(viewer: Player | None, now: datetime, order: tuple[str, ...], **wanted: object) -> QuerySet[Any]:
    columns = ["kind", "id", *(column.removeprefix("-") for column in order)]
    first, *others = (
        kind.listed(viewer, now).filter(**wanted).annotate(kind=Value(kind.name)).values(*columns)
        for kind in KINDS.values()
    )
    keys: QuerySet[Any] = first.union(*others, all=True)
    return keys.order_by(*order, "kind", "-id")
