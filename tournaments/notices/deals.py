"""The mail with which someone's deals begin. Each game's own mail follows it, and asks for the move."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.outbox.letters import Letter, heading, labelled, paragraph, small_print
from games.outbox.models import Mail
from games.outbox.notices import notice
from games.players.zones import when
from tournaments.notices import parts, wording


@notice("deals_begin")
def deals_begin(mail: Mail) -> Letter | None:
    tournament = parts.tournament_of(mail)
    if tournament.is_over:
        return None
    count, topic = tournament.rounds.count(), _("You can begin")
    how = ngettext(
        "Your first hand comes in a mail of its own. Reply to it with your move, and the next hand comes at once.",
        "Each of the {count} deals comes in a mail of its own. Reply with your move, and the next hand comes at once.",
        count,
    )
    blocks = [
        heading(f"{tournament.title}: {topic}"),
        paragraph(how.format(count=count)),
        labelled(_("Last day"), when(tournament.last_moment)),
        paragraph(wording.own_pace_sentence(), _(tournament.format.duplicate_term)),
        small_print(_("To stop, and get no reminder, reply “withdraw”.")),
    ]
    return parts.letter("round", tournament, topic, blocks)
