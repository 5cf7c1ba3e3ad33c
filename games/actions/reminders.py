"""Reminding the player to move."""

from datetime import datetime

from django.db import transaction

from games import notices
from games.actions.alarms import pass_reminders, reset_alarms
from games.actions.locking import lock


@transaction.atomic
def remind(game_id: int, now: datetime) -> None:
    """Sends one reminder, however many have come due, and none once the time is up."""
    game = lock(game_id)
    reset_alarms(game, now)
    if not (game.mover and game.mover.player and game.deadline and game.remind_at and game.remind_at <= now):
        return
    pass_reminders(game, now)
    if now < game.deadline:
        notices.remind_of_turn(game, game.mover.player, now)
