"""What a friend can answer to the mail that names them."""

from django.utils.translation import gettext as _

from games.inbox.replies import Reply
from tournaments.actions.friends import step_down


def agree(reply: Reply) -> None:
    reply.confirm(_("Nothing was changed"), _("You need not answer. While you are named, the sheets come by mail."))


def decline(reply: Reply) -> None:
    """The action's own mail confirms it."""
    step_down(reply.answers.facts["tournament"], reply.player)
