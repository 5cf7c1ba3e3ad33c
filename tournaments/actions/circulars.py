"""An organiser's message to all members of a club."""

from django.db import transaction
from django.utils.translation import gettext as _

from games.lib.errors import Refused
from games.lib.limits.rates import DAY, Rate
from games.lib.text import paragraphs
from games.outbox.notices import queue
from games.players.models import Player
from tournaments.actions.organising import LONGEST_MESSAGE
from tournaments.clubs.actions import check_organiser, lock
from tournaments.models import MEMBERS, Club
from tournaments.notices.messages import club_message

CIRCULARS = Rate("messages to a club's members", 3, DAY)


@transaction.atomic
def write_to_members(club: Club, organiser: Player, message: str) -> int:
    """Returns how many members have an address. The writer is one of them: the mail is the only copy."""
    check_organiser(lock(club), organiser)
    said = "\n".join(paragraphs(message))
    if not 0 < len(said) <= LONGEST_MESSAGE:
        raise Refused("bad_message", _("Write from 1 to {limit} characters.").format(limit=LONGEST_MESSAGE))
    if not CIRCULARS.allows(club.pk):
        raise CIRCULARS.refusal(club.pk, _("A club can send {count} messages a day.").format(count=CIRCULARS.most))
    readers = club.players(*MEMBERS).exclude(kind=Player.Kind.OFFLINE)
    queue([club_message.row(reader, club=club.pk, writer=organiser.pk, said=said, to_all=True) for reader in readers])
    return len(readers)
