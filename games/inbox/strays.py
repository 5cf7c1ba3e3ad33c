"""Replies to mail that a restore has lost. Nothing in them is obeyed or kept: they only get an explanation."""

from collections.abc import Iterable
from contextlib import suppress

from django.db import IntegrityError, transaction
from django.utils import timezone

from games import notices
from games.history.restores.models import Restore
from games.history.restores.reading import recent_restore
from games.inbox.parsing import Kind, read_reply
from games.lib.limits.rates import DAY
from games.outbox.addresses import token_in
from games.outbox.notices import queue
from games.players.models import Player
from games.players.senders import players_writing_from


def may_have_lost(addresses: Iterable[str]) -> Restore | None:
    """The restore that may have lost one of these reply addresses."""
    return recent_restore(timezone.now()) if any(map(token_in, addresses)) else None


def explain_stray(recipients: Iterable[str], raw: bytes) -> None:
    """A sender can be forged, so only a verified address gets an answer, and only once a day. Raises `TooMuch`."""
    restore = may_have_lost(recipients)
    if restore is None:
        return
    reading = read_reply(raw)
    for player in players_writing_from(reading.sender) if reading.kind != Kind.AUTOMATIC else []:
        _explain_once_a_day(player, reading.sender, restore)


def _explain_once_a_day(player: Player, sender: str, restore: Restore) -> None:
    now = timezone.now()
    if player.mails.filter(notice=notices.lost_reply.name, queued_at__gt=now - DAY).exists():
        return
    row = notices.lost_reply.row(player, restore=restore.pk)
    row.address, row.once = sender.lower(), f"lost reply {player.pk} {now.date()}"
    # Two replies can arrive at the same moment.
    with suppress(IntegrityError), transaction.atomic():
        queue([row])
