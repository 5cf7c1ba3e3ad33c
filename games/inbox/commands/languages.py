"""A language's own name, as a command, makes it the language of the player's mail."""

from functools import partial

from django.utils.translation import gettext as _

from games.inbox.replies import Reply, command, purpose
from games.outbox.notices import NOTICES
from games.players.accounts import set_language

LANGUAGE_BY_COMMAND = {"english": "en", "deutsch": "de", "norsk": "nb"}


def switch_to(language: str, reply: Reply) -> None:
    set_language(reply.player, language)
    if reply.player.is_guest and reply.may_be_answered():
        # A guest has had nothing but the invitation, and could not read it.
        reply.follow_up(NOTICES[purpose(reply.answers)])
        return
    with reply.player.locale():
        # Translators: name your own language.
        reply.confirm(_("Your mail now comes in English"), _("You can answer this mail in place of the last one."))


for name, code in LANGUAGE_BY_COMMAND.items():
    command(name)(partial(switch_to, code))
