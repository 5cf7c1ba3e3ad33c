"""The lines of a text/html part, as a mail program shows them."""

import re
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, replace
from html.parser import HTMLParser
from itertools import islice
from typing import override

from games.inbox.parsing.lines import BLANK, MOST_CHARACTERS, MOST_LINES, Line, line_of
from games.outbox.marker import MARKER

MOST_TOKENS = 50_000
MAX_ATTRIBUTE_LENGTH = 4000
MAX_DELIMITER_COUNT = 200_000
"""Bounds the attributes and character references in one token. An inline image is long, but has few delimiters."""

_DELIMITER = re.compile(r"""[<&/"'\s]""")
_BLOCKS = re.compile(r"p|div|blockquote|pre|h[1-6r]|[uod]l|li|d[dt]|table|tr|body|center|section|header|footer|address")
_EMPTY = re.compile(r"br|hr|img|meta|link|input|col|area|base|wbr|source|embed")
_RAW_TEXT_TAGS = {"style", "script", "title", "textarea", "iframe", "noembed", "noframes"}
# A move that is struck out was taken back.
_UNSEEN_TAGS = {"head", "template", "select", "s", "strike", "del", *_RAW_TEXT_TAGS}
_UNSEEN_STYLE = re.compile(
    r"display ?: ?none|visibility ?: ?hidden|mso-hide ?: ?all|line-through"
    r"|(?:opacity|font-size|max-height) ?: ?0(?![.\d]*[1-9])"
)
_HUGE_REFERENCE = re.compile(r"&#\d{10,}")
"""`HTMLParser` raises ValueError on a reference with more digits than `int` accepts."""

type _Attributes = list[tuple[str, str | None]]


class _LimitReachedError(Exception):
    """Aborts `HTMLParser.feed`."""


@dataclass(frozen=True)
class _Element:
    tag: str = ""
    is_quoted: bool = False
    is_unseen: bool = False
    keeps_breaks: bool = False


def markup_lines(markup: str) -> list[Line]:
    """Text that the sender could not see comes last, marked as quoted."""
    page = _Page()
    excess_delimiter = next(islice(_DELIMITER.finditer(markup), MAX_DELIMITER_COUNT, None), None)
    end = excess_delimiter.start() if excess_delimiter else len(markup)
    with suppress(_LimitReachedError):
        page.feed(_HUGE_REFERENCE.sub("\N{REPLACEMENT CHARACTER}", markup[:end]))
        # The last line of truncated markup is dropped: a part of a line could read as another move.
        if not excess_delimiter:
            page.close()
    return [*page.lines, BLANK, *page.unseen]


class _Page(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.lines: list[Line] = []
        self.unseen: list[Line] = []
        self._character_count = 0
        self._token_count = 0
        self._pieces: list[str] = []
        self._is_quoted = False
        self._elements = [_Element()]
        self._open: Counter[str] = Counter()

    @override
    def handle_starttag(self, tag: str, attrs: _Attributes) -> None:
        self._count_token()
        if _BLOCKS.fullmatch(tag):  # These end tags may be left out.
            self._close_element("head")
            if self._elements[-1].tag == "p" or self._elements[-1].tag == tag == "li":
                self._close_element(self._elements[-1].tag)
        parent = self._elements[-1]
        element = _element(tag, attrs, parent)
        if not element.is_unseen:
            self._separate(tag)
        if not _EMPTY.fullmatch(tag):
            self._elements.append(element)
            self._open[tag] += 1

    @override
    def handle_startendtag(self, tag: str, attrs: _Attributes) -> None:
        """In HTML, `<blockquote/>` is a start tag."""
        self.handle_starttag(tag, attrs)

    @override
    def handle_endtag(self, tag: str) -> None:
        self._count_token()
        self._close_element(tag)

    @override
    def handle_data(self, data: str) -> None:
        self._count_token()
        if self._elements[-1].tag not in _RAW_TEXT_TAGS:
            self._character_count += len(data)
            self._write(data[:MOST_CHARACTERS])

    @override
    def close(self) -> None:
        super().close()
        self._count_token()
        self._end_block()

    def _count_token(self) -> None:
        self._token_count += 1
        if self._token_count > MOST_TOKENS or len(self.lines) >= MOST_LINES or self._character_count >= MOST_CHARACTERS:
            raise _LimitReachedError

    def _close_element(self, tag: str) -> None:
        # A stray end tag within a quote must not end the quote.
        if not self._open[tag] or (tag != "blockquote" and self._elements[-1].tag == "blockquote"):
            return
        while True:
            element = self._elements.pop()
            self._open[element.tag] -= 1
            if element.tag == tag or (tag != "blockquote" and self._elements[-1].tag == "blockquote"):
                break
        if not element.is_unseen:
            self._separate(tag)

    def _write(self, text: str) -> None:
        element = self._elements[-1]
        if element.is_unseen and MARKER not in text:
            if len(self.unseen) < MOST_LINES:
                self.unseen.append(line_of(text, is_quoted=True))
            return
        rows = text.split("\n", MOST_LINES)[:MOST_LINES] if element.keeps_breaks else [text]
        for number, row in enumerate(rows):
            if number:
                self._end_line()
            self._pieces.append(row)
            self._is_quoted |= element.is_quoted and bool(row.strip())

    def _end_block(self) -> None:
        if any(piece.strip(" \t\n") for piece in self._pieces):
            self._end_line()
        self._pieces.clear()

    def _separate(self, tag: str) -> None:
        if tag == "br":
            self._end_line()
        elif tag in ("td", "th"):
            self._pieces.append(" ")
        elif _BLOCKS.fullmatch(tag):
            self._end_block()
            if tag == "p" and self.lines:
                self.lines[-1] = replace(self.lines[-1], ends_paragraph=True)

    def _end_line(self) -> None:
        self.lines.append(line_of("".join(self._pieces), self._is_quoted))
        self._pieces.clear()
        self._is_quoted = False


def _element(tag: str, attributes: _Attributes, parent: _Element) -> _Element:
    # Of two attributes with one name, the first applies.
    values = {name: (value or "")[:MAX_ATTRIBUTE_LENGTH].lower() for name, value in reversed(attributes)}
    style = " ".join(values.get("style", "").split())
    # GMX and WEB.DE name their quote.
    is_quote = tag == "blockquote" or "cite" in values.get("type", "") or values.get("name") == "quote"
    return _Element(
        tag,
        is_quoted=parent.is_quoted or is_quote,
        is_unseen=parent.is_unseen or tag in _UNSEEN_TAGS or "hidden" in values or bool(_UNSEEN_STYLE.search(style)),
        keeps_breaks=parent.keeps_breaks or tag == "pre" or "white-space:pre" in style.replace(" ", ""),
    )
