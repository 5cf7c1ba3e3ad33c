"""Who wrote a mail, to whom and in answer to what, from its headers alone."""

import re
from dataclasses import dataclass

from games.inbox.parsing.mime import head_of
from games.inbox.parsing.robots import is_automatic

_MESSAGE_ID = re.compile(r"<[^<>\s]{1,298}>")


@dataclass(frozen=True)
class Heading:
    sender: str
    in_reply_to: tuple[str, ...]
    """Not `References`, which also names the mails of earlier turns."""
    is_automatic: bool


def heading_of(raw: bytes) -> Heading:
    """Raises TooMuch for a mail that is too large."""
    head = head_of(raw)
    senders, parents = head.addresses("from"), head.header("in-reply-to")
    # Some programs leave out the brackets.
    ids = _MESSAGE_ID.findall(parents) or _MESSAGE_ID.findall(f"<{parents}>")
    return Heading(senders[0] if len(senders) == 1 else "", tuple(ids), is_automatic(head))
