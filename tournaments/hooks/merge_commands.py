"""What a reply to a merge request does."""

from django.utils.translation import gettext as _

from games.hooks import MailCommand
from games.inbox.replies import Reply
from tournaments.actions.merging import answer_merge_request
from tournaments.hooks.club_commands import get_invitation_locks
from tournaments.notices.merges import merge_requested


def accept_merge(reply: Reply) -> None:
    answer_merge_request(reply.answers.facts["merge"], reply.player, is_accepted=True)
    reply.settle(_("The results are now yours"), _("The club's standings now show them under your name."))


def decline_merge(reply: Reply) -> None:
    answer_merge_request(reply.answers.facts["merge"], reply.player, is_accepted=False)
    reply.settle(_("You have declined"), _("Your account stays as it is."))


MERGE_COMMANDS = [
    MailCommand(name, handler, (merge_requested.name,), locks=get_invitation_locks)
    for names, handler in ((("accept", "yes"), accept_merge), (("decline", "no"), decline_merge))
    for name in names
]
