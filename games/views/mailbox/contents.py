"""The mails in the box, and replies to them as a mail program would write them."""

from dataclasses import dataclass
from datetime import UTC, datetime
from email import policy
from email.message import EmailMessage
from email.utils import format_datetime, make_msgid
from functools import lru_cache

from django.conf import settings
from django.http import Http404
from django.utils import timezone

from games.inbox.parsing import addresses_in
from games.outbox import trial
from games.outbox.marker import MARKER

LARGEST_NUMBER = 2**63


@dataclass(frozen=True)
class Envelope:
    number: int
    """When the mail was kept, in nanoseconds."""
    to: str
    subject: str
    opening: str
    """The first words, because all mails of a game have one subject."""

    @property
    def sent_at(self) -> datetime:
        return moment_of(self.number)


def moment_of(number: int) -> datetime:
    return datetime.fromtimestamp(min(number, LARGEST_NUMBER) / 1e9, UTC)


def opened(number: int) -> EmailMessage:
    message = trial.read(number) if number < LARGEST_NUMBER else None
    if message is None:
        raise Http404
    return message


@lru_cache(maxsize=20_000)
def envelope(number: int) -> Envelope:
    """A kept mail never changes, so that a list need not parse the whole box each time."""
    message = opened(number)
    opening = body(message, "plain").removeprefix(MARKER).strip().partition("\n")[0]
    return Envelope(number, _address(message, "To"), str(message["Subject"]), opening)


def envelopes(since: int = 0) -> list[Envelope]:
    """Newest first."""
    return [envelope(number) for number in trial.numbers() if number >= since]


def body(message: EmailMessage, subtype: str) -> str:
    part = message.get_body((subtype,))
    return str(part.get_content()) if part else ""


def reply_address(message: EmailMessage) -> str:
    return _address(message, "Reply-To")


def _address(message: EmailMessage, header: str) -> str:
    return next(iter(addresses_in(str(message.get(header, "")))), "")


def reply_to(message: EmailMessage, words: str) -> bytes:
    reply = EmailMessage(policy.SMTP)
    reply["From"] = message["To"]
    reply["To"] = reply_address(message)
    reply["Subject"] = f"Re: {message['Subject']}"
    reply["Date"] = format_datetime(timezone.now())
    reply["Message-ID"] = make_msgid(domain=settings.MAIL_DOMAIN)
    reply["In-Reply-To"] = reply["References"] = str(message["Message-ID"])
    quote = [f"> {line}" for line in body(message, "plain").splitlines()]
    reply.set_content("\n".join([words, "", f"On {message['Date']}, {message['From']} wrote:", *quote]))
    return reply.as_bytes()
