"""Making, seeing and dropping a plan by mail."""

from django.utils.translation import gettext as _

from games import actions
from games.actions.locking import seat_in_play
from games.inbox.replies import Reply, command
from games.lib.errors import Conflict
from games.models import Game
from games.notices.plans import plan_in_words
from games.visibility import find_game, sight


@command("plan")
def plan(reply: Reply) -> None:
    title = _("Your plan")
    if reply.argument == "off":
        title = _("Your plan is dropped") if actions.drop_plan(reply.game_id, reply.player) else title
    elif reply.argument:
        _check_is_recent(reply, find_game(reply.game_id, reply.player))
        actions.plan_move(reply.game_id, reply.player, reply.argument)
        title = _("Your move is planned")
    game = find_game(reply.game_id, reply.player)
    seat_in_play(game, reply.player)
    words = plan_in_words(game, sight(game, reply.player))
    if words and not game.is_turn_of(reply.player):
        words += " " + _("To change it, send another plan. To drop it, reply “plan off”.")
    reply.confirm(title, words or _("You have no plan in this game."))


def _check_is_recent(reply: Reply, game: Game) -> None:
    """An old mail plays no later turn, so it takes a plan only if it is no older than the player's last move."""
    last = game.moves.filter(seat=seat_in_play(game, reply.player).number).last()
    if last and reply.answers.queued_at < last.received_at and reply.grant.turns.get(game.pk) != last.turn:
        raise Conflict("stale_turn", _("You answered an old mail, so nothing was planned. Answer this one instead."))
