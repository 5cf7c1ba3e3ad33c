"""Private words between an organiser and one member."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from games.lib.errors import Conflict, Refused
from games.lib.limits.rates import DAY, Rate
from games.outbox.notices import queue
from games.players.models import Player
from games.social.chat.models import Mute
from tournaments import notices
from tournaments.models import Club, Tournament
from tournaments.notices.messages import club_message, message

# For each reader, so that an organiser can answer everyone, and two automatic replies soon fall silent.
MESSAGES_TO_ONE = Rate("messages from one player to another", 5, DAY)


def send_message(tournament: Tournament, writer: Player, readers: Sequence[Player], words: str) -> None:
    notices.send(message, tournament, _hearing(writer, readers, words), writer=writer.pk, said=words)


def send_club_message(club: Club, writer: Player, readers: Sequence[Player], words: str) -> None:
    facts = {"club": club.pk, "writer": writer.pk, "said": words}
    queue([club_message.row(reader, None, None, **facts) for reader in _hearing(writer, readers, words)])


def _hearing(writer: Player, readers: Sequence[Player], words: str) -> list[Player]:
    """A reader who has muted the writer gets nothing, and the writer is not told."""
    if not words:
        raise Refused("empty_chat", _("Write something to say."))
    if not readers:
        raise Conflict("no_reader", _("The person whom you answered no longer plays here."))
    for reader in readers:
        if not MESSAGES_TO_ONE.allows((writer.pk, reader.pk)):
            sentence = _("You can send one person {count} messages a day.").format(count=MESSAGES_TO_ONE.most)
            raise MESSAGES_TO_ONE.refusal((writer.pk, reader.pk), sentence)
    deaf = set(Mute.objects.filter(speaker=writer).values_list("reader", flat=True))
    return [reader for reader in readers if reader.pk not in deaf]
