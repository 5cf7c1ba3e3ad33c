"""What the commands about clocks do."""

from django.utils.translation import gettext as _

from games import actions
from games.inbox.replies import Reply, command


@command("give")
def give(reply: Reply) -> None:
    names = ", ".join(seat.name for seat in actions.give_time(reply.game_id, reply.player, int(reply.argument)))
    words = _("Hours added to the bank of {names}: {hours}.").format(names=names, hours=int(reply.argument))
    reply.confirm(_("You have given time"), words)


@command("forgive")
def forgive(reply: Reply) -> None:
    actions.forgive(reply.game_id, reply.player)
