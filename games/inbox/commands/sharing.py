"""The consent to share a mailbox. It has a word of its own, because a “yes” is too easily said."""

from dataclasses import replace

from django.utils.translation import gettext as _

from games.inbox.replies import Reply, command, is_invited, obey, rows_needed_by
from games.lib.errors import Refused
from games.players.consent import sharing_request
from games.players.guests import agree_to_share, check_has_consent


@command("share", locks=lambda reply: rows_needed_by("accept", reply))
def share_and_accept(reply: Reply) -> None:
    """For any invitation to someone at another's address."""
    if not (reply.player.awaits_consent and is_invited("accept", reply)):
        raise Refused("no_question", _("Nobody is waiting for your consent to share this mailbox."))
    obey("accept", replace(reply, player=agree_to_share(reply.player)))


@command("share", sharing_request.name)
def share(reply: Reply) -> None:
    player = agree_to_share(reply.player)
    words = _("You play as {name}. The subject of each mail says whose it is.").format(name=player.username)
    reply.settle(_("The mailbox is shared"), words)


@command("accept", sharing_request.name)
@command("yes", sharing_request.name)
def ask_for_the_word(reply: Reply) -> None:
    check_has_consent(reply.player)
    share(reply)


@command("decline", sharing_request.name)
@command("no", sharing_request.name)
def decline(reply: Reply) -> None:
    if not reply.player.awaits_consent:
        raise Refused("already_shared", _("The account exists already. Log in to it to move or delete it."))
    reply.settle(_("You have declined"), _("No account was made."))
