"""Restoring a game's caches from its deal, moves and events."""

from dataclasses import replace
from datetime import datetime

from django.db import transaction
from django.utils import timezone

from games.actions import flow
from games.actions.alarms import set_alarms
from games.actions.locking import lock
from games.actions.moves import facts_of
from games.engine.outcome import leavers
from games.engine.replay import replay
from games.models import Game
from games.top_moves import position_key


@transaction.atomic
def rebuild(game_id: int) -> Game:
    """Sends no mail. The times that were recorded, and what the clocks have used, are no caches and stay."""
    game = lock(game_id)
    game.deadline = game.remind_at = game.bot_due_at = None
    if game.started_at is None:
        _restore_invitation(game)
    else:
        _restore_play(game, timezone.now())
    game.save()
    return game


def _restore_invitation(game: Game) -> None:
    game.status = Game.Status.CANCELLED if game.ended_at else Game.Status.WAITING
    game.snapshot, game.turn, game.to_move = None, 1, None
    game.seats.update(has_left=False, total=None, place=None)


def _restore_play(game: Game, now: datetime) -> None:
    record = replace(game.record(), known_tops=())
    replayed = replay(record)
    for number, played in enumerate(replayed.turns, 1):
        game.moves.filter(turn=number).update(position_key=position_key(game, number), **facts_of(played))
    game.set_position(replayed.position)
    game.expires_at = None
    left = leavers(record.events)
    for seat in game.ordered_seats:
        seat.has_accepted, seat.has_left, seat.total, seat.place = True, seat.number in left, None, None
        seat.save(update_fields=["has_accepted", "has_left", "total", "place"])
    if game.mover is None:
        game.status, game.ended_at, game.turn_started_at = Game.Status.FINISHED, game.ended_at or _last_act(game), None
        flow.save_places(game)
        return
    # A turn whose start is lost begins now, so that nobody is flagged for it.
    game.status, game.ended_at, game.turn_started_at = Game.Status.PLAYING, None, game.turn_started_at or now
    if game.mover.is_automatic:
        game.bot_due_at = game.turn_started_at
    else:
        set_alarms(game, now)


def _last_act(game: Game) -> datetime:
    return max([*game.moves.values_list("received_at", flat=True), *game.events.values_list("at", flat=True)])
