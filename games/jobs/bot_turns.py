"""Lets the bots take the turns that wait for them."""

from datetime import datetime, timedelta
from functools import partial
from random import Random

from django.conf import settings
from django.utils import timezone

from games import actions
from games.bots import BOTS, STAND_IN
from games.engine.notation import write_move
from games.lib.child_processes import Child
from games.lib.errors import Refused
from games.models import Game

LEASE = timedelta(seconds=settings.LEASE_SECONDS / 6)
BOTS_CHILD = Child()


def move_bot(game_id: int, now: datetime) -> None:
    """Thinks without the game's lock, under a lease. Should two think at once, `play_move` takes only the first."""
    if not Game.objects.filter(pk=game_id, bot_due_at__lte=now).update(bot_due_at=max(now, timezone.now()) + LEASE):
        return
    game = Game.objects.get(pk=game_id)
    seat = game.mover
    if seat is None or not seat.is_automatic:
        return
    bot = BOTS[STAND_IN if seat.has_left else seat.name]
    move = BOTS_CHILD.compute(partial(bot, game.position.view(seat.number), Random()))
    try:
        actions.play_move(game.pk, None, game.turn, write_move(move), received_at=now)
    except Refused as refusal:
        if refusal.code not in ("stale_turn", "game_over"):
            raise
