"""Addresses that mail does not reach. The trouble is shown until mail gets through, and is tried again each day.

A dead address is also paused in between, for all who share it, so that it harms our name with no mail host.
"""

from collections.abc import Callable
from datetime import datetime, timedelta
from typing import Any

from django.contrib.auth import get_user_model
from django.contrib.auth.base_user import AbstractBaseUser
from django.db import transaction
from django.utils import timezone

from games.lib.locks import lock_in_order, update_in_order
from games.lib.redaction import redact
from games.lib.spellings import is_same_mailbox
from games.lib.text import one_line
from games.outbox.faults import Trouble, trouble_in
from games.outbox.models import Mail
from games.outbox.readers import at_mailbox_of

RETRY_AFTER = timedelta(days=1)
RETRIES_PER_SWEEP = 100

ON_RESUMING: list[Callable[[Any], None]] = []
"""What the packages above do for a player whose mail flows again. They add to it at start-up."""

_NO_TROUBLE = {"mail_trouble": "", "mail_trouble_words": ""}


@transaction.atomic
def note_bounce(mail: Mail, is_permanent: bool, status: str) -> None:
    """`status` is as in RFC 3463, such as `5.1.1`, with the report's words. Only a dead address is paused."""
    words, trouble = one_line(redact(status)), trouble_in(status)
    if trouble == Trouble.DEAD and not is_permanent:
        trouble = Trouble.OTHER
    note_trouble(mail, trouble, words, is_final=True)
    Mail.objects.filter(pk=mail.pk).update(error=f"Bounced: {words}"[:300], refused_at=mail.refused_at or mail.sent_at)


def note_trouble(mail: Mail, trouble: Trouble, words: str, *, is_final: bool) -> None:
    """`is_final` means that the mail is not tried again by itself. Does nothing if the player has moved since."""
    player, now = mail.player, timezone.now()
    if player is None or mail.address.lower() not in ("", player.mail_address.lower()):
        return
    update_in_order(
        at_mailbox_of(player) if trouble == Trouble.DEAD else get_user_model().objects.filter(pk=player.pk),
        mail_trouble=trouble.value,
        mail_trouble_words=words[:300],
        mail_troubled_at=now,
        **({"mail_retry_at": now + RETRY_AFTER} if is_final else {}),
        **({"dead_address": player.mail_address.lower()} if trouble == Trouble.DEAD else {}),
    )


def note_taken(mail: Mail) -> None:
    """After a bounce this proves little, so the trouble stays on show until its retry."""
    if mail.player and mail.player.mail_trouble:
        update_in_order(at_mailbox_of(mail.player).filter(mail_retry_at=None), **_NO_TROUBLE)


def note_alive(player: AbstractBaseUser, address: str) -> None:
    """A person wrote from this address."""
    if is_same_mailbox(address, getattr(player, "dead_address", "")):
        resume(player)


@transaction.atomic
def resume(player: AbstractBaseUser) -> None:
    """On a person's word that the address works, or for a new address."""
    readers = at_mailbox_of(player)
    lock_in_order(readers)
    for reader in (player, *readers.exclude(pk=player.pk)):
        _try_again(reader, timezone.now(), **_NO_TROUBLE)


def retry_addresses(now: datetime) -> None:
    due = get_user_model().objects.exclude(mail_trouble="").filter(mail_retry_at__lte=now)
    for player in due[:RETRIES_PER_SWEEP]:
        _try_again(player, max(player.mail_retry_at or now, timezone.now()))


@transaction.atomic
def _try_again(player: AbstractBaseUser, at: datetime, **also: object) -> None:
    players = get_user_model().objects.filter(pk=player.pk)
    changes = {"dead_address": "", "mail_retry_at": None, "mail_troubled_at": at, **also}
    if players.exclude(dead_address="", mail_trouble="").update(**changes):
        player.refresh_from_db(fields=list(changes))
        for follow_up in ON_RESUMING:
            follow_up(players.get())
