"""All that the site holds about one player, as one JSON object that is written a row at a time."""

import json
from collections.abc import Iterable, Iterator
from datetime import datetime
from itertools import batched
from typing import Any

from django.core.serializers.json import DjangoJSONEncoder
from django.db.models import F, QuerySet

from games import hooks
from games.models import Game
from games.players.models import Player
from games.social.chat.models import Remark
from games.visibility import published_record, sight

FORMAT = "zatre-export/1"
BATCH_SIZE = 100

ACCOUNT = (
    *("username", "kind", "display_name", "email", "date_joined", "last_login", "is_staff", "is_superuser"),
    *("dead_address", "mail_trouble", "mail_trouble_words", "mail_troubled_at", "mail_retry_at"),
    *("first_moves_by_mail", "shared_address"),
)
SETTINGS = (
    *("time_zone", "language", "wants_receipts", "turn_mail", "digest_hour", "quiet_from", "quiet_until"),
    *("wants_indexing", "wants_digits"),
    *("wants_turn_links", "is_unsubscribed", "reminder_lead_hours", "pauses_weekends", "away_from", "away_until"),
)


def export(player: Player, now: datetime) -> Iterator[bytes]:
    yield f'{{"format": "{FORMAT}",\n"exported_at": {_json(now)}'.encode()
    for section, fields in (("account", ACCOUNT), ("settings", SETTINGS)):
        yield f',\n"{section}": {_json({name: getattr(player, name) for name in fields})}'.encode()
    games = Game.objects.filter(seats__player=player).prefetch_related("seats__player", "moves", "events")
    yield from _section("games", (_game(game, player) for game in _fetch_in_batches(games.order_by("pk"))))
    yield from _section("chat", _fetch_in_batches(remarks_of(player).values("game", "turn", "said_at", "text")))
    for holding in hooks.privacy_holdings:
        if holding.section:
            rows = _fetch_in_batches(holding.rows(player).values(*holding.columns.split()))
            yield from _section(holding.section, map(_with_plain_keys, rows))
    yield b"}\n"


def remarks_of(player: Player) -> QuerySet[Remark]:
    return Remark.objects.filter(game__seats__player=player, game__seats__number=F("seat"))


def _fetch_in_batches(rows: QuerySet[Any, Any]) -> Iterator[Any]:
    """Unlike `QuerySet.iterator`, this holds no cursor while the client reads."""
    for ids in batched(dict.fromkeys(rows.values_list("pk", flat=True)), BATCH_SIZE, strict=False):
        yield from rows.filter(pk__in=ids)


def _game(game: Game, player: Player) -> dict[str, Any]:
    seen = sight(game, player)
    assert seen.own_seat is not None
    return {
        "id": seen.id,
        "rules": seen.rules.name,
        "status": seen.status,
        "is_public": seen.is_public,
        "is_host": seen.is_host,
        "occasion": seen.occasion,
        "created_at": game.created_at,
        "allowance": seen.allowance,
        "bank": seen.bank,
        "seats": [{"name": seat.label, "total": seat.sheet.total, "place": seat.place} for seat in seen.seats],
        "own_seat": seen.own_seat.number,
        "hand": seen.hand,
        "plan": game.ordered_seats[seen.own_seat.number].planned_move or None,
        "turn_seen_at": game.seen_at if seen.is_own_turn else None,
        "moved_on_page_at": game.ordered_seats[seen.own_seat.number].moved_on_page_at,
        "time_without_mail": game.ordered_seats[seen.own_seat.number].unreached,
        # Whoever left a sealed game sees it as it stood then.
        "moves": [
            {"turn": move.turn, "seat": move.seat, "move": move.text, "received_at": move.received_at}
            | ({"top_move": move.top, "top_points": move.top_points} if move.top else {})
            for move in game.moves.all()
            if move.turn < seen.turn
        ],
        "seed_hash": seen.seed_hash,
        "record": published_record(game) if seen.is_revealed else None,
    }


def _section(name: str, rows: Iterable[object]) -> Iterator[bytes]:
    yield f',\n"{name}": ['.encode()
    for index, row in enumerate(rows):
        yield f"{',' if index else ''}\n  {_json(row)}".encode()
    yield b"]"


def _with_plain_keys(row: dict[str, Any]) -> dict[str, Any]:
    return {column.replace("__", "_"): value for column, value in row.items()}


def _json(value: object) -> str:
    return json.dumps(value, cls=DjangoJSONEncoder, ensure_ascii=False)
