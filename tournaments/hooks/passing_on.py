"""Passes a reply's words on to the people whom they are for, and gives their writer a receipt."""

from collections.abc import Iterable

from django.utils.translation import gettext as _

from games.inbox.prose import fit_to_pass_on, shortened
from games.inbox.replies import Reply
from games.notices import passed_on
from games.players.models import Player
from tournaments.actions.messages import send_club_message, send_message
from tournaments.actions.organising import LONGEST_MESSAGE
from tournaments.models import Club, Tournament


def how_to_enter(name: str) -> str:
    return _("You are not in {name} yet. To take part, reply “enter”.").format(name=name)


def pass_on(reply: Reply, about: Club | Tournament, to: Iterable[Player], how_to_accept: str = "") -> None:
    """An invitation that is still unanswered stays open, so “yes” to the receipt accepts it.

    To mail filters, that receipt is of the same kind as any other that asks for a clearer answer.
    """
    readers, said = list(to), shortened(fit_to_pass_on(reply.argument), LONGEST_MESSAGE)
    if isinstance(about, Club):
        send_club_message(about, reply.player, readers, said)
    else:
        send_message(about, reply.player, readers, said)
    if not reply.may_be_answered():
        return
    is_open = bool(how_to_accept) and not reply.answers.facts.get("is_settled")
    words = _("It goes to {names}.").format(names=", ".join(reader.introduction for reader in readers))
    reply.follow_up(
        passed_on,
        title=_("Your message is passed on"),
        said=said,
        words=f"{words} {how_to_accept}" if is_open else words,
        kind="refused" if is_open else "answer",
        is_settled=not is_open,
    )
