"""A mail's subject, where some people type their move."""

from contextlib import suppress
from email.errors import HeaderParseError
from email.header import decode_header, make_header
from email.parser import HeaderParser

from games.engine.notation import LONGEST_MOVE, tidy

_LONGEST_HEAD = 64_000


def subject_of(raw: bytes) -> str:
    head = raw[:_LONGEST_HEAD].replace(b"\r\n", b"\n").partition(b"\n\n")[0].decode(errors="replace")
    subject = str(HeaderParser().parsestr(head).get("subject", ""))[:LONGEST_MOVE]
    with suppress(HeaderParseError, LookupError, ValueError):
        subject = str(make_header(decode_header(subject)))
    return tidy("".join(character if character.isprintable() else " " for character in subject))
