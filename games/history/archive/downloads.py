"""All that a search finds as JSON Lines: one record a line, newest first."""

import json
from collections.abc import Iterator
from typing import Any

from django.db.models import Prefetch

from games.history.archive.imports import published_import
from games.history.archive.models import ImportedGame
from games.history.archive.search import Search, batches
from games.models import Game, Move, Seat
from games.players.models import Player
from games.visibility import published_record, visible_games

BATCH_SIZE = 100


def record_lines(search: Search, viewer: Player | None) -> Iterator[bytes]:
    """Holds one batch at a time. A zip file would not do: its directory grows in memory until the end."""
    for ids in batches(search, viewer, BATCH_SIZE):
        yield _render_batch(ids, search, viewer)


def _render_batch(ids: list[int], search: Search, viewer: Player | None) -> bytes:
    records = _imported(ids) if search.among_imports else _revealed(ids, viewer)
    return "".join(f"{json.dumps(records[game_id])}\n" for game_id in ids if game_id in records).encode()


def _imported(ids: list[int]) -> dict[int, dict[str, Any]]:
    return {game.pk: published_import(game) for game in ImportedGame.objects.filter(pk__in=ids)}


def _revealed(ids: list[int], viewer: Player | None) -> dict[int, dict[str, Any]]:
    games: list[Game] = list(
        visible_games(viewer)
        .filter(pk__in=ids)
        .defer("snapshot")
        .prefetch_related(
            Prefetch("seats", Seat.objects.select_related("player")),
            Prefetch("moves", Move.objects.only("game", "text")),
            "events",
        )
    )
    return {game.pk: published_record(game) for game in games if game.is_revealed}
