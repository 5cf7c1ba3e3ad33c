"""The answer to a mail that came to the site's own address."""

from dataclasses import replace

from django.utils.translation import gettext as _

from games.notices.overview import game_list
from games.outbox.letters import Letter, paragraph, small_print, to_type
from games.outbox.models import Mail
from games.outbox.notices import Role, notice


@notice("written_to_site", role=Role.ANSWER)
def written_to_site(mail: Mail) -> Letter:
    letter = game_list.compose(mail)
    assert letter is not None
    title, *games = letter.blocks
    why = _(
        "A mail with your address as its sender came to the site. Anyone could have written it, so it played and "
        "changed nothing. Send your move or command as a reply to this mail."
    )
    commands = to_type(_("For all that you can do by mail, reply with"), _("help"))
    limit = small_print(_("You get this mail at most once an hour. If you did not write, you need do nothing."))
    return replace(letter, blocks=[title, paragraph(why), *games, commands, limit])
