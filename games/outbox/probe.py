"""Asks the mail server whether it works for us at all. Only a yes counts: no refusal is explained away."""

import logging
from contextlib import suppress
from enum import Enum, auto
from smtplib import SMTP, SMTPRecipientsRefused

from django.contrib.auth import get_user_model
from django.core.mail import mailers
from django.core.mail.backends.base import BaseEmailBackend

from games.outbox import addresses, provider, quota
from games.outbox.faults import Fault, Trouble, trouble_in
from games.outbox.message import build_probe
from games.outbox.models import Mail
from games.outbox.sending import BadAddress, connect, encode_address, hang_up, send, words_of

logger = logging.getLogger(__name__)

WITNESSES = 5
CANDIDATES = 50


class Verdict(Enum):
    WORKS = auto()
    FAILS = auto()
    UNKNOWN = auto()
    """It takes envelopes, but no mail to ourselves. Only other real mail can show whether it takes a text."""


def probe(suspect: str = "", with_content: bool = False) -> Verdict:
    """Offers it other addresses than the suspect one, and sends them nothing.

    `with_content` is for a server that refuses only once it has a mail's text. It gets a short one, to ourselves,
    and so does a provider's API, which cannot be asked in any other way.
    """
    connection = mailers.default
    try:
        smtp = connect(connection)
        if smtp and not _takes_envelopes(smtp, _witnesses(suspect)):
            return Verdict.FAILS
        return _offer_content(connection) if with_content or provider.is_sending() else Verdict.WORKS
    except Exception as error:
        logger.info("The mail server does not work: %r", error)
        return Verdict.FAILS
    finally:
        hang_up(connection)


def _takes_envelopes(smtp: SMTP, witnesses: list[str]) -> bool:
    smtp.ehlo_or_helo_if_needed()
    if smtp.mail(addresses.reply_address("probe"))[0] != 250:
        return False
    works = _takes_one_of(smtp, witnesses)
    smtp.rset()
    return works


def _takes_one_of(smtp: SMTP, witnesses: list[str]) -> bool:
    """A server that relays nothing may still take our own address, so that vouches only for mailboxes at fault."""
    troubles = set()
    for address in witnesses:
        code, text = smtp.rcpt(address)
        if _is_yes(code):
            return True
        troubles.add(trouble_in(f"{code} {words_of(text)}"))
    return troubles <= {Trouble.DEAD, Trouble.FULL} and _is_yes(smtp.rcpt(addresses.sender())[0])


def _is_yes(code: int) -> bool:
    return code in (250, 251)


def _offer_content(connection: BaseEmailBackend) -> Verdict:
    failure = quota.spend_on(lambda: send(build_probe(), connection))
    if failure is None or (provider.is_sending() and failure.fault == Fault.ADDRESS):
        return Verdict.WORKS
    return Verdict.UNKNOWN if isinstance(failure.error, SMTPRecipientsRefused) else Verdict.FAILS


def _witnesses(suspect: str) -> list[str]:
    """Addresses that took mail lately, and then any players'. Different hosts come first: one host may block us."""
    sent = Mail.objects.filter(state=Mail.State.SENT, error="").order_by("-pk").values_list("address", flat=True)
    players = get_user_model().objects.exclude(email="").order_by("-pk").values_list("email", flat=True)
    usable = []
    for address in dict.fromkeys([*sent[:CANDIDATES], *players.filter(dead_address="")[:CANDIDATES]]):
        if address and address.lower() != suspect.lower():
            with suppress(BadAddress):
                usable.append(encode_address(address))
    one_per_host = {address.rpartition("@")[2]: address for address in reversed(usable)}
    return list(dict.fromkeys([*one_per_host.values(), *usable]))[:WITNESSES]
