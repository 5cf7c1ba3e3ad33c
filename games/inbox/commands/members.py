"""The commands that need an account."""

from django.utils.translation import gettext as _

from games.inbox.replies import Reply
from games.lib.errors import Refused
from games.players.models import Player


def member(reply: Reply) -> Player:
    if reply.player.is_guest:
        raise Refused("guest", _("That needs an account. You get one when you accept the invitation."))
    return reply.player
