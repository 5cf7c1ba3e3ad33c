"""Hands one message to the mail server, and reads its refusal."""

from contextlib import suppress
from dataclasses import dataclass
from email.errors import HeaderParseError
from email.headerregistry import Address
from smtplib import SMTP, SMTPDataError, SMTPRecipientsRefused, SMTPResponseException, SMTPSenderRefused

from django.core.mail import EmailMessage
from django.core.mail.backends.base import BaseEmailBackend
lazy from anymail.exceptions import AnymailAPIError, AnymailInvalidAddress, AnymailRecipientsRefused

from games.outbox import faults, provider
from games.outbox.faults import Fault

REPLY_SECONDS = 600
"""RFC 5321, 4.5.3.2.6, allows this for the answer to a mail's text. To give up sooner sends the mail twice."""


class BadAddress(Exception):
    """No mail server could take it."""


@dataclass(frozen=True)
class Failure:
    fault: Fault
    error: Exception
    is_certain: bool = False
    """The server failed before it heard anything of the mail."""

    @property
    def reply(self) -> tuple[int, str] | None:
        """The SMTP server's code and words."""
        match self.error:
            case SMTPRecipientsRefused():
                code, text = next(iter(self.error.recipients.values()))
                return code, words_of(text)
            case SMTPResponseException():
                return self.error.smtp_code, words_of(self.error.smtp_error)
        return None

    @property
    def is_before_content(self) -> bool:
        return self.is_certain or isinstance(self.error, SMTPSenderRefused | SMTPRecipientsRefused | BadAddress)

    @property
    def may_have_left(self) -> bool:
        """The line broke before the server had answered."""
        return not self.is_certain and self.reply is None and isinstance(self.error, OSError)


def send(message: EmailMessage, connection: BaseEmailBackend) -> Failure | None:
    try:
        connect(connection)
    except Exception as error:
        hang_up(connection)
        return Failure(Fault.SERVER, error, is_certain=True)
    try:
        encode_address(message.to[0])
        connection.send_messages([message])
        provider.check_taken(message)
    except Exception as error:
        hang_up(connection)
        return Failure(_fault_of(error), error)
    return None


def connect(connection: BaseEmailBackend) -> SMTP | None:
    """Opens it unless it is open. Returns the session, if the backend speaks SMTP."""
    connection.open()
    smtp = getattr(connection, "connection", None)
    if not isinstance(smtp, SMTP):
        return None
    if smtp.sock:
        smtp.sock.settimeout(REPLY_SECONDS)
    return smtp


def encode_address(address: str) -> str:
    """Return `address` with its domain in Punycode. Raise `BadAddress` if it is malformed or has no ASCII form."""
    local_part, _, domain = address.rpartition("@")
    try:
        encoded = local_part.encode("ascii") + b"@" + domain.encode("idna")
        return Address(addr_spec=encoded.decode()).addr_spec
    except (ValueError, IndexError, HeaderParseError) as error:
        raise BadAddress(f"This address cannot be written in ASCII: {error}") from error


def words_of(reply: bytes | str) -> str:
    return reply.decode(errors="replace") if isinstance(reply, bytes) else reply


def hang_up(connection: BaseEmailBackend) -> None:
    with suppress(OSError):
        connection.close()


def _fault_of(error: Exception) -> Fault:
    match error:
        case BadAddress() | AnymailInvalidAddress() | AnymailRecipientsRefused():
            return Fault.ADDRESS
        case SMTPSenderRefused():
            return faults.of_sender(error.smtp_code, words_of(error.smtp_error))
        case SMTPRecipientsRefused():
            code, text = next(iter(error.recipients.values()))
            return faults.of_recipient(code, words_of(text))
        case SMTPDataError():
            return faults.of_content(error.smtp_code, words_of(error.smtp_error))
    return Fault.SERVER if isinstance(error, OSError | AnymailAPIError) else Fault.FOR_NOW
