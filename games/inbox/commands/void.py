"""The command that calls off a game which a restore has set back."""

from django.utils.translation import gettext as _

from games import actions, notices
from games.inbox.replies import Reply, command
from games.lib.errors import Refused
from games.models import Game


@command("void")
@command("accept", notices.void_offered.name)
def void(reply: Reply) -> None:
    game_id = int(reply.argument or reply.game_id)
    if reply.only_game_id not in (None, game_id):
        raise Refused("other_game", _("Send that as a reply to a mail about game {id}.").format(id=game_id))
    game = actions.offer_void(game_id, reply.player)
    if game.status == Game.Status.PLAYING:
        words = _("The others have been asked. Until all agree, the game goes on and the clocks run.")
        reply.confirm(_("You have offered to call game {id} off").format(id=game.pk), words)
