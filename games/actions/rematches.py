"""Playing the same people again."""

from datetime import timedelta

from django.db import transaction
from django.utils.translation import gettext as _

from games.actions.challenges import accept, challenge
from games.actions.locking import lock, lock_for, lock_player
from games.actions.solos import start_solo
from games.actions.terms import Terms
from games.lib.errors import Conflict, Forbidden, Refused
from games.models import Game
from games.players.models import Player

_HOUR = timedelta(hours=1)


@transaction.atomic
def rematch(game_id: int, player: Player, *, on_page: bool = False) -> Game:
    """Returns the new game, which the next seat opens. To ask for a rematch that is on offer is to accept it."""
    lock_player(player)
    game = lock_for(game_id, player)
    if game.seat_of(player) is None:
        raise Forbidden("not_a_player", _("Only the players of a game can ask for a rematch."))
    if game.status != Game.Status.FINISHED:
        raise Conflict("not_finished", _("You can ask for a rematch once the game has been played."))
    if game.rematch_id and lock(game.rematch_id).status != Game.Status.CANCELLED:
        return accept(game.rematch_id, player)
    players = [seat.player for seat in (*game.ordered_seats[1:], game.ordered_seats[0]) if seat.player]
    if gone := [each.username for each in players if not each.is_active]:
        raise Refused("unknown_player", _("{name} no longer plays here.").format(name=gone[0]))
    terms = Terms(game.rules_name, game.allowance / _HOUR, game.bank / _HOUR, game.is_public, game.options)
    opponents = [each.username for each in players if each != player]
    if game.is_solo:
        game.rematch = start_solo(player, terms, on_page=on_page)
    else:
        game.rematch = challenge(player, opponents, terms, host_seat=players.index(player))
    game.save(update_fields=["rematch"])
    return game.rematch
