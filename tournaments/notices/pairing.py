"""The mail that tells organisers and staff that a round could not be paired."""

from django.utils.translation import gettext as _

from games.outbox.letters import Letter, heading, paragraph
from games.outbox.models import Mail
from games.outbox.notices import notice
from tournaments.models import Round
from tournaments.notices import parts


@notice("pairing_failed")
def pairing_failed(mail: Mail) -> Letter | None:
    tournament, number = parts.tournament_of(mail), mail.facts["round"]
    if tournament.is_over or not tournament.rounds.filter(number=number, state=Round.State.PLANNED).exists():
        return None
    topic = _("Round {round} could not be paired").format(round=number)
    words = _("The fault is the server's. It keeps trying, and the round starts by itself once that works.")
    if mail.player and mail.player.is_staff:
        advice = _("The cause: {cause}. Read the workers' log, and check that there is enough memory.")
        advice = advice.format(cause=mail.facts["cause"] or _("the process that paired stopped without a result"))
    else:
        advice = _("You need do nothing. If it lasts, ask those who run the site.")
    return parts.letter("tournament", tournament, topic, [heading(topic), paragraph(words), paragraph(advice)])
