"""Splits a raw mail into its parts.

The standard parser builds every header and part, line by line and recursively, before any limit can apply. This one
keeps only the headers that matter and never copies a body.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from email.message import Message
from itertools import count

from games.inbox.parsing import smime
from games.inbox.parsing.addresses import addresses_in

LARGEST_MAIL = 10 * 1024 * 1024
DEEPEST_NESTING = 20
MOST_PARTS = 500
LONGEST_HEADER = 2000
MOST_REPEATS = 20

_END_OF_HEAD = re.compile(rb"\A\r?\n|\n\r?\n")
_HEADER = re.compile(
    rb"^(from|to|cc|delivered-to|x-original-to|envelope-to|return-path|message-id|auto-submitted|precedence|x-mailer"
    rb"|x-autoreply|x-autorespond|x-failed-recipients|content-type|content-disposition|content-transfer-encoding"
    rb"|content-id|in-reply-to|x-apple-action)[ \t]*:(.*(?:\n[ \t].*){0,100})",
    re.IGNORECASE | re.MULTILINE,
)


class TooMuch(Exception):
    """The mail is past a limit, which the message states."""


@dataclass(frozen=True)
class Part:
    headers: Message
    body: memoryview
    children: tuple[Part, ...]

    @property
    def content_type(self) -> str:
        return self.headers.get_content_type()

    def header(self, name: str) -> str:
        return self.headers.get(name, "")

    def parameter(self, name: str, header: str = "content-type") -> str:
        return _parameter(self.headers, name, header)

    def addresses(self, *names: str) -> tuple[str, ...]:
        values = (value for name in names for value in self.headers.get_all(name, []))
        return tuple(dict.fromkeys(address for value in values for address in addresses_in(value)))

    def walk(self) -> Iterator[Part]:
        """This part and those within it, without looking into attached mails."""
        yield self
        if self.content_type.startswith("multipart/"):
            for child in self.children:
                yield from child.walk()


def check_limits(raw: bytes) -> None:
    """Raises TooMuch for a mail that is too large or too deeply nested to read."""
    _check_size(raw)
    # Each level needs a Content-Type of its own, so an ordinary mail is passed without being parsed.
    if raw.lower().count(b"content-type") > DEEPEST_NESTING:
        split_mail(raw)


def split_mail(raw: bytes) -> Part:
    """Parts after the first MOST_PARTS are left out."""
    _check_size(raw)
    return _unwrapped(_part(memoryview(raw), 0, count()))


def head_of(raw: bytes) -> Part:
    """The mail's own headers, without a look at its body."""
    _check_size(raw)
    head, body = _head_and_body(memoryview(raw))
    return Part(_headers(head), body, ())


def _check_size(raw: bytes) -> None:
    if len(raw) > LARGEST_MAIL:
        raise TooMuch(f"A mail may be at most {LARGEST_MAIL // 1024**2} MB.")


def _head_and_body(raw: memoryview) -> tuple[memoryview, memoryview]:
    gap = _END_OF_HEAD.search(raw)
    return (raw[: gap.start()], raw[gap.end() :]) if gap else (raw, raw[:0])


def _part(raw: memoryview, depth: int, numbers: Iterator[int]) -> Part:
    if depth > DEEPEST_NESTING:
        raise TooMuch(f"The parts of a mail may be nested at most {DEEPEST_NESTING} deep.")
    head, body = _head_and_body(raw)
    headers = _headers(head)
    children = []
    for piece in _pieces(headers, body):
        if next(numbers) >= MOST_PARTS:
            break
        children.append(_part(piece, depth + 1, numbers))
    return Part(headers, body, tuple(children))


def _unwrapped(mail: Part) -> Part:
    """An opaque S/MIME mail as if it had been sent unsigned. Who sent it is still read from the outside."""
    if mail.content_type not in smime.MEDIA_TYPES:
        return mail
    content = smime.signed_content(bytes(mail.body), mail.header("content-transfer-encoding"))
    if content is None:
        return mail
    try:
        inner = _part(memoryview(content), 1, count())
    except TooMuch:
        return mail  # `check_limits` has let it in.
    headers = Message()
    for part, gives_content in ((mail, False), (inner, True)):
        for name, value in part.headers.items():
            if name.startswith("content-") == gives_content:
                headers[name] = value
    return Part(headers, inner.body, inner.children)


def _headers(head: memoryview) -> Message:
    headers = Message()
    repeats: dict[bytes, int] = {}
    for match in _HEADER.finditer(head):
        name = match[1].lower()
        repeats[name] = repeats.get(name, 0) + 1
        if repeats[name] <= MOST_REPEATS:
            value = match[2][:LONGEST_HEADER].decode(errors="replace").replace("\0", "")
            headers[name.decode()] = " ".join(value.split())
    return headers


def _pieces(headers: Message, body: memoryview) -> Iterator[memoryview]:
    if headers.get_content_type() in ("message/rfc822", "message/global"):
        yield body
    elif headers.get_content_maintype() == "multipart" and (boundary := _parameter(headers, "boundary")):
        # A pattern that starts with a literal is searched for many times faster, so the line's start is checked second.
        dashed = re.escape(f"--{boundary}".encode(errors="replace"))
        delimiter = re.compile(rb"%s(?<![^\n]%s)(--)?[ \t]*\r?(?:\n|\Z)" % (dashed, dashed))
        start = None
        for match in delimiter.finditer(body):
            if start is not None:
                yield body[start : match.start()]
            if match[1]:
                return
            start = match.end()
        if start is not None:
            yield body[start:]


def _parameter(headers: Message, name: str, header: str = "content-type") -> str:
    try:
        value = headers.get_param(name, "", header)
    except TypeError, ValueError:  # Clashing RFC 2231 continuations.
        return ""
    return (value[2] if isinstance(value, tuple) else value).strip()
