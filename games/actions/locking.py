"""Every action takes its game's row lock, so those on one game happen one after another. See `games.lib.locks`."""

from django.utils.translation import gettext as _

from games.lib.errors import Conflict, Forbidden, Refused
from games.models import Game, Seat
from games.players.models import Player
from games.visibility import find_game


def lock(game_id: int) -> Game:
    (game,) = _locked(game_id)
    return game


def _locked(game_id: int) -> list[Game]:
    return list(Game.objects.select_for_update(no_key=True).filter(pk=game_id))


def lock_for(game_id: int, player: Player) -> Game:
    return find_game(game_id, player, _locked)


def lock_player(player: Player) -> Player:
    """The player as they are now. It comes before any game's lock."""
    return Player.objects.select_for_update(no_key=True).get(pk=player.pk)


def seat_in_play(game: Game, player: Player) -> Seat:
    seat = game.seat_of(player)
    if seat is None:
        raise Forbidden("not_your_turn", _("You do not play in this game."))
    check_is_running(game)
    if seat.has_left:
        raise Forbidden("not_your_turn", _("You have left this game."))
    return seat


def check_is_running(game: Game) -> None:
    if game.status == Game.Status.WAITING:
        raise Conflict("not_started", _("The game starts when everyone has accepted."))
    if game.status != Game.Status.PLAYING:
        raise Refused("game_over", _("The game has ended."))
