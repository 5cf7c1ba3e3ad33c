"""Mail whose text lies in a format that we cannot open."""

import re
from enum import StrEnum

from games.inbox.parsing import smime
from games.inbox.parsing.decoding import text_of
from games.inbox.parsing.markup import markup_lines
from games.inbox.parsing.mime import Part, TooMuch, check_limits, split_mail
from games.inbox.parsing.versions import MOST_TEXT_PARTS

OMITTED_BODY_TYPE = "application/x-zatre-omitted"
MAX_HEADER_BYTES = 64 * 1024
_CONTENT_FIELD = re.compile(rb"^(?:content-[\w-]+|subject):.*\n(?:[ \t].*\n)*", re.IGNORECASE | re.MULTILINE)


class ClosedFormat(StrEnum):
    SMIME = "smime"
    PGP = "pgp"
    WINMAIL = "winmail"
    OVERSIZED = "oversized"


def fit_to_limits(raw: bytes) -> bytes:
    """For mail that can no longer be refused. If `raw` is past the limits, its stand-in gets the sender an answer."""
    try:
        check_limits(raw)
    except TooMuch:
        return strip_content(raw)
    return raw


def strip_content(raw: bytes) -> bytes:
    """Return a stand-in for a mail past the limits: its headers, without the subject, which could hold a move."""
    headers = raw[:MAX_HEADER_BYTES].replace(b"\r\n", b"\n").partition(b"\n\n")[0].rstrip() + b"\n"
    return _CONTENT_FIELD.sub(b"", headers) + f"Content-Type: {OMITTED_BODY_TYPE}\n\n".encode()


def closed_format(raw: bytes) -> ClosedFormat | None:
    """None for a mail that also has a text which we can read."""
    parts = list(split_mail(raw).walk())
    found = next(filter(None, map(_format_of, parts)), None)
    text_parts = [part for part in parts if part.content_type in ("text/plain", "text/html")][:MOST_TEXT_PARTS]
    return None if found is None or any(map(_shows_text, text_parts)) else found


def _format_of(part: Part) -> ClosedFormat | None:
    name = (part.parameter("filename", "content-disposition") or part.parameter("name")).lower()
    if part.content_type in smime.MEDIA_TYPES or name == "smime.p7m":
        return ClosedFormat.SMIME
    if part.content_type in ("application/ms-tnef", "application/vnd.ms-tnef") or name == "winmail.dat":
        return ClosedFormat.WINMAIL
    if part.content_type == OMITTED_BODY_TYPE:
        return ClosedFormat.OVERSIZED
    return ClosedFormat.PGP if part.content_type == "application/pgp-encrypted" else None


def _shows_text(part: Part) -> bool:
    if part.content_type == "text/html":
        return any(line.text for line in markup_lines(text_of(part)))
    return bool(text_of(part).strip())
