"""Switching the link in turn mails off and on."""

from django.utils.translation import gettext as _

from games.actions.subscriptions import set_turn_links
from games.inbox.replies import Reply, command


@command("link")
def link(reply: Reply) -> None:
    set_turn_links(reply.player, reply.argument != "off")
    if reply.player.wants_turn_links:
        reply.confirm(_("Links are on"), _("The link in each turn's mail plays that turn without a login."))
    else:
        reply.confirm(_("Links are off"), _("The links in your mails play nothing any more without a login."))
