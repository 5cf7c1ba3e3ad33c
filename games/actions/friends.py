"""A seat's friend types in the moves of a player who has no address, and can do nothing else for them."""

from datetime import datetime

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from games import notices
from games.actions.alarms import reset_alarms
from games.actions.locking import lock
from games.actions.moves import play_move
from games.lib.errors import Forbidden
from games.models import Game
from games.players.models import Player


@transaction.atomic
def set_friend(game_id: int, player: Player, friend: Player | None) -> None:
    """If it is the player's turn, whoever now reads for them is told of it. The caller sees to who may be a friend."""
    game, now = lock(game_id), timezone.now()
    seat = game.seat_of(player)
    assert seat is not None
    seat.friend = friend
    # A friend cannot say “ready”, so having one is the sign of life.
    seat.has_shown = seat.has_shown or friend is not None
    seat.save(update_fields=["friend", "has_shown"])
    if game.is_turn_of(player):
        game.seen_at = None
        game.save(update_fields=["seen_at"])
        notices.announce_turn(game, player, now)
        reset_alarms(game, now)


@transaction.atomic
def type_in_move(game_id: int, friend: Player, turn: int, text: str, received_at: datetime | None = None) -> Game:
    seats = lock(game_id).ordered_seats
    player = next((seat.player for seat in seats if seat.friend_id == friend.pk), None)
    if player is None or not friend.is_active:
        raise Forbidden("not_a_friend", _("You no longer type in the moves for this game."))
    return play_move(game_id, player, turn, text, received_at=received_at, typed_by=friend)
