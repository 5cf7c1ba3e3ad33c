"""An IMAP mailbox that people may use too. Looking at a mail changes nothing in it."""

import imaplib
import re
import ssl
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from datetime import date, datetime
from email.utils import parsedate_to_datetime
from typing import Literal

from imap_tools.errors import ImapToolsError
from imap_tools.mailbox import BaseMailBox, MailBox, MailBoxStartTls, MailBoxUnencrypted
from imap_tools.query import AND

TIMEOUT_SECONDS = 30
IDLE_SECONDS = 10
POLL_SECONDS = 3
FAULTS = (OSError, imaplib.IMAP4.error, ImapToolsError)

_ARRIVAL = re.compile(rb'INTERNALDATE "([^"]+)"', re.IGNORECASE)
_SIZE = re.compile(rb"RFC822\.SIZE (\d+)", re.IGNORECASE)


@dataclass(frozen=True)
class Account:
    host: str
    port: int
    security: Literal["tls", "starttls", "none"]
    user: str
    password: str = field(repr=False)
    folder: str

    def __str__(self) -> str:
        return f"{self.folder} of {self.user} at {self.host}:{self.port}"


@dataclass(frozen=True)
class Cover:
    """What can be told of a mail without downloading it."""

    headers: bytes
    size: int
    arrived_at: datetime


@contextmanager
def connected(account: Account) -> Iterator[BaseMailBox]:
    # Without a context of ours, imaplib accepts any certificate.
    context = ssl.create_default_context()
    box: BaseMailBox
    if account.security == "none":
        box = MailBoxUnencrypted(account.host, account.port, TIMEOUT_SECONDS)
    else:
        kind = MailBox if account.security == "tls" else MailBoxStartTls
        box = kind(account.host, account.port, TIMEOUT_SECONDS, ssl_context=context)
    try:
        yield box
        with suppress(*FAULTS):
            box.logout()
    finally:
        with suppress(OSError):
            box.client.shutdown()


def log_in(box: BaseMailBox, account: Account) -> None:
    login = box.login if (account.user + account.password).isascii() else box.login_utf8
    login(account.user, account.password, initial_folder=None)


def open_folder(box: BaseMailBox, account: Account) -> int:
    """Returns the folder's UIDVALIDITY: when that changes, its mails have been numbered anew."""
    box.folder.set(account.folder)
    return int(box.client.response("UIDVALIDITY")[1][-1] or 0)


def uids_after(box: BaseMailBox, last: int, since: date) -> list[int]:
    # A range that ends in * always holds the newest mail, even one from before its start.
    found = box.uids(f"UID {last + 1}:* {AND(date_gte=since)}", charset=None)
    return sorted(uid for uid in map(int, found) if uid > last)


def has_mail_to(box: BaseMailBox, address: str) -> bool:
    return bool(box.uids(AND(to=address), charset=None))


def cover_of(box: BaseMailBox, uid: int) -> Cover | None:
    """None for a mail that has been deleted meanwhile."""
    facts, headers = _fetch(box, uid, "(INTERNALDATE RFC822.SIZE BODY.PEEK[HEADER])")
    arrival, size = _ARRIVAL.search(facts), _SIZE.search(facts)
    if not (arrival and size):
        return None
    return Cover(headers, int(size[1]), parsedate_to_datetime(arrival[1].decode().replace("-", " ", 2)))


def download(box: BaseMailBox, uid: int) -> bytes:
    """Empty for a mail that has been deleted meanwhile."""
    return _fetch(box, uid, "(BODY.PEEK[])")[1]


def mark_read(box: BaseMailBox, uid: int) -> None:
    # imap-tools' own `flag` also expunges, which would destroy what a person has only marked as deleted.
    box.client.uid("STORE", str(uid), "+FLAGS.SILENT", r"(\Seen)")


def wait_for_news(box: BaseMailBox) -> None:
    if b"IDLE" in box.client.capability()[1][-1].upper().split():
        box.idle.wait(IDLE_SECONDS)
    else:
        time.sleep(POLL_SECONDS)


def _fetch(box: BaseMailBox, uid: int, items: str) -> tuple[bytes, bytes]:
    """The words of the answer, and its content. imap-tools' own `fetch` has no INTERNALDATE, and parses any mail."""
    status, pieces = box.client.uid("FETCH", str(uid), items)
    if status != "OK":
        raise imaplib.IMAP4.error(f"The server does not hand over the mail with UID {uid}: {pieces}")
    words = b" ".join(piece[0] if isinstance(piece, tuple) else piece or b"" for piece in pieces)
    return words, next((piece[1] for piece in pieces if isinstance(piece, tuple)), b"")
