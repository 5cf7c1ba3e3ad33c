"""The one door for mail, however it reaches us."""

import re
from collections.abc import Iterable
from datetime import datetime
from hashlib import sha256

from django.db import transaction
from django.utils import timezone

from games.inbox.admitting import admit
from games.inbox.models import Incoming
from games.inbox.parsing import TooMuch, check_limits, read_reply, recipients_of
from games.inbox.parsing.heading import heading_of
from games.inbox.site_address import is_from_a_person, mail_named_in, send_games
from games.inbox.strays import explain_stray
from games.lib.wakeups import wake
from games.outbox.addresses import token_in
from games.outbox.models import Mail

_NULL_RETURN_PATH = re.compile(rb"(?:[^\r\n].*\n){0,20}?return-path:[ \t]*<[ \t]*>", re.IGNORECASE)
_OWN_HEADERS = re.compile(rb"^(?:message-id|date|from):[ \t]*(?:\n[ \t]+)?(.*)$", re.IGNORECASE | re.MULTILINE)


def mail_answered_at(address: str) -> Mail | None:
    """The mail of ours that has this reply address."""
    token = token_in(address)
    return Mail.objects.filter(token=token).first() if token else None


def mails_answered_at(addresses: Iterable[str]) -> list[Mail]:
    tokens = {token for address in addresses if (token := token_in(address))}
    return list(Mail.objects.filter(token__in=tokens))


def receive_for(
    recipients: Iterable[str],
    raw: bytes,
    *,
    has_null_sender: bool = False,
    at: datetime | None = None,
    can_wait: bool = False,
    is_shared_mailbox: bool = False,
) -> bool:
    """Receives a mail for each of ours that it answers, and says whether it was for us. Raises `TooMuch`.

    `can_wait` means that the sender tries again if we refuse. Only then does it raise `TooOften`.
    """
    recipients = list(recipients)
    has_null_sender = has_null_sender or bool(_NULL_RETURN_PATH.match(raw))
    answered = mails_answered_at(recipients)
    if not answered and not has_null_sender and is_from_a_person(heading := heading_of(raw), recipients):
        if named := mail_named_in(heading):
            answered = [named]
        # The copy for the reply address may come on its own.
        elif not mails_answered_at(recipients_of(raw)):
            explain_stray(recipients, raw)
            return send_games(heading, raw, is_shared_mailbox=is_shared_mailbox)
    answered = answered or _mails_returned_in(raw)
    if not answered and not has_null_sender:
        explain_stray(recipients, raw)
    with transaction.atomic():
        for mail in answered:
            if can_wait:
                admit(raw, mail, has_null_sender)
            receive(raw, mail, has_null_sender=has_null_sender, at=at)
    return bool(answered)


def receive(raw: bytes, answers: Mail, *, has_null_sender: bool = False, at: datetime | None = None) -> None:
    """Once this returns, the mail is safe and may be acknowledged. Raises `TooMuch`.

    `at` is when our own mailbox got it, if that was earlier than now.
    """
    check_limits(raw)
    now = timezone.now()
    incoming = Incoming(
        answers=answers,
        raw=raw,
        fingerprint=_fingerprint(raw, answers),
        has_null_sender=has_null_sender,
        received_at=min(at or now, now),
    )
    Incoming.objects.bulk_create([incoming], ignore_conflicts=True)
    wake("games.tasks.read_mail")


def _mails_returned_in(raw: bytes) -> list[Mail]:
    """Where the envelope sender has no token, a bounce is known by the Message-ID that it quotes."""
    try:
        bounce = read_reply(raw).bounce
    except TooMuch:
        return []  # Anyone can write to the site's address, and a refusal would become a bounce to a forged sender.
    return list(Mail.objects.filter(message_id=bounce.message_id)) if bounce else []


def _fingerprint(raw: bytes, answers: Mail) -> str:
    """Leaves out the headers that each delivery adds."""
    head, _, body = raw.replace(b"\r\n", b"\n").partition(b"\n\n")
    return sha256(b"\n".join([answers.token.encode(), *_OWN_HEADERS.findall(head), body.rstrip()])).hexdigest()
