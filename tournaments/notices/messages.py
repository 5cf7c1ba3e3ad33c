"""The mails that carry one person's words to another: between organisers and members, about a tournament or a club."""

from datetime import datetime

from django.utils.translation import gettext as _

from games.notices.messages import quoted
from games.outbox.letters import Letter, button, heading, link, paragraph
from games.outbox.models import Mail
from games.outbox.notices import notice
from games.players.models import Player
from tournaments.models import Club
from tournaments.notices import parts


def _forget_the_words(mail: Mail, now: datetime) -> None:
    """They are the writer's, and this row is the reader's: it would outlast the writer's account."""
    Mail.objects.filter(pk=mail.pk).update(facts=mail.facts | {"said": ""})


@notice("tournament_message", afterwards=_forget_the_words)
def message(mail: Mail) -> Letter | None:
    writer = Player.objects.filter(pk=mail.facts["writer"], is_active=True).first()
    if writer is None or not mail.facts["said"]:
        return None
    tournament = parts.tournament_of(mail)
    blocks = [
        heading(tournament.title),
        quoted(writer.introduction, mail.facts["said"]),
        paragraph(_("To answer, just reply to this mail.")),
    ]
    return parts.letter("message", tournament, _("a message from {name}").format(name=writer.introduction), blocks)


@notice("club_message", afterwards=_forget_the_words)
def club_message(mail: Mail) -> Letter | None:
    """An organiser's to all members, or an answer that follows from it."""
    writer = Player.objects.filter(pk=mail.facts["writer"], is_active=True).first()
    if writer is None or not mail.facts["said"]:
        return None
    club = Club.objects.get(pk=mail.facts["club"])
    topic = _("a message from {name}").format(name=writer.introduction)
    blocks = [
        heading(club.name),
        quoted(writer.introduction, mail.facts["said"]),
        paragraph(_("To answer, just reply to this mail. Only {name} gets it.").format(name=writer.introduction)),
        button(_("See the club"), link("club", club.slug)),
    ]
    return Letter("message", f"Zatre, {club.name}: {topic}", blocks)
