"""The answers to a wish for a vacation. Each gives the deadlines as they are when it is sent."""

from datetime import timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from games.clocks.clock import Interval
from games.notices.outlook import outlook
from games.notices.scene import letter_about
from games.outbox.letters import Block, Letter, bullets, heading, paragraph, small_print, to_type, warning
from games.outbox.models import Mail
from games.outbox.notices import Role, notice
from games.players.models import Vacation
from games.players.zones import when

HOLD = timedelta(days=2)
"""For how long a vacation with something at stake can be dropped. Whoever reads mail once a day has two chances."""


@notice("vacation_held", role=Role.ANSWER)
def vacation_held(mail: Mail) -> Letter | None:
    """Silence books it, and the clocks rest meanwhile: neither a program nor someone who has left can answer."""
    vacation = _vacation_of(mail)
    if vacation is None:
        return None
    title = _("Before your vacation is booked")
    held = _("We are holding it for you from {start} until {end}. Please read what it would cost you.")
    silence = _("If you do not answer by {date}, it is booked. Until then it already counts for your clocks.")
    blocks = [
        paragraph(mail.facts["news"]) if mail.facts.get("news") else None,
        heading(title),
        paragraph(held.format(start=when(vacation.start), end=when(vacation.end))),
        *_consequences(vacation),
        to_type(_("To book it, reply with"), _("yes")),
        to_type(_("To drop it, reply with"), _("no")),
        paragraph(silence.format(date=when((mail.sent_at or timezone.now()) + HOLD))),
        small_print(mail.facts["days_left"]),
    ]
    return letter_about(mail, "answer", f"Zatre: {title}", blocks)


@notice("vacation_booked", role=Role.ANSWER)
def vacation_booked(mail: Mail) -> Letter | None:
    vacation = _vacation_of(mail)
    if vacation is None:
        return None
    title = _("Your vacation is booked")
    blocks = [
        heading(title),
        paragraph(
            _("You are away from {start} until {end}.").format(start=when(vacation.start), end=when(vacation.end))
        ),
        *_consequences(vacation),
        paragraph(_("You can still move. To come back early, reply “vacation off”."), mail.facts["days_left"]),
    ]
    return letter_about(mail, "answer", f"Zatre: {title}", blocks)


def _vacation_of(mail: Mail) -> Vacation | None:
    return Vacation.objects.filter(pk=mail.facts["vacation"], player=mail.player, end__gt=timezone.now()).first()


def _consequences(vacation: Vacation) -> list[Block | None]:
    ahead = outlook(vacation.player, Interval(vacation.start, vacation.end), timezone.now())
    risk = _("In a tournament your clock rests only while its reserve lasts. Unless you move, you lose these games.")
    offer = _("To have a bye in round {round} in any case, reply with")
    offered = sorted({round_.number for round_ in ahead.rounds if round_.bye_path})
    return [
        warning(risk) if ahead.at_risk else None,
        bullets(_("Time runs out while you are away"), ahead.at_risk),
        bullets(_("Games that your vacation does not put at risk"), ahead.safe),
        paragraph(_("Further games: {count}.").format(count=ahead.unlisted)) if ahead.unlisted else None,
        bullets(_("Tournament rounds"), [round_.words for round_ in ahead.rounds]),
        *(to_type(offer.format(round=number), _("bye {round}").format(round=number)) for number in offered),
    ]
