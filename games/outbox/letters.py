"""What a mail says, as blocks that are drawn both as plain text and as HTML."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from django.conf import settings
from django.template.loader import render_to_string
from django.urls import reverse

from games.lib.text import one_line, paragraphs
from games.outbox.marker import MARKER

_ENDS_IN_LINK = re.compile(r"(?P<words>(?:.*[.!?] )?)(?P<label>.+): (?P<url>https?://\S+)")


@dataclass(frozen=True)
class Block:
    text: str
    template: str
    context: dict[str, Any]


@dataclass(frozen=True)
class Letter:
    kind: str
    """For the reader's mail filters, in `X-Zatre-Kind`."""
    subject: str
    blocks: Sequence[Block | None]
    can_be_answered: bool = True

    def text(self) -> str:
        return "\n\n".join([MARKER, *(block.text for block in self.blocks if block)]) + "\n"

    def html(self) -> str:
        context = {"marker": MARKER, "subject": self.subject, "blocks": [block for block in self.blocks if block]}
        return render_to_string("outbox/letter.html", context)


def link(route: str, *arguments: object) -> str:
    return f"{settings.SITE_URL}{reverse(route, args=arguments)}"


def heading(words: str) -> Block:
    return _plain("heading", words)


def headline(words: str, aside: str = "") -> Block:
    """A heading of whole sentences, for the top of a mail: an inbox shows it as the preview."""
    words, aside = one_line(words), one_line(aside)
    return Block(f"{words} {aside}".strip(), "outbox/blocks/headline.html", {"words": words, "aside": aside})


def paragraph(*sentences: str) -> Block:
    return _plain("paragraph", " ".join(sentences))


def warning(*sentences: str) -> Block:
    return _plain("warning", " ".join(sentences))


def small_print(*sentences: str) -> Block:
    """In HTML, a last sentence of the form “The rules: URL” is a link with those words."""
    block = _plain("small_print", " ".join(sentences))
    linked = _ENDS_IN_LINK.fullmatch(block.text)
    return replace(block, context=linked.groupdict()) if linked else block


def small_links(words: str, links: Iterable[tuple[str, str]]) -> Block:
    """Each is a label and its address."""
    words, links = one_line(words), list(links)
    text = "\n".join([words, *(f"{label}: {url}" for label, url in links)])
    return Block(text, "outbox/blocks/links.html", {"words": words, "links": links})


def bullets(title: str, items: Iterable[str]) -> Block | None:
    lines = [one_line(item) for item in items]
    text = "\n".join([f"{title}:", *(f"* {line}" for line in lines)])
    return Block(text, "outbox/blocks/bullets.html", {"title": title, "items": lines}) if lines else None


def quotation(author: str, words: str) -> Block:
    """What a user wrote. Each line is in quotation marks, so none can pass for a move or a command."""
    lines = [f"“{line}”" for line in paragraphs(words)]
    text = "\n".join([f"{author}: {lines[0]}", *lines[1:]])
    return Block(text, "outbox/blocks/quotation.html", {"author": author, "lines": lines})


def labelled(label: str, value: str) -> Block:
    return _labelled(label, value, is_to_type=False)


def to_type(label: str, words: str) -> Block:
    """The only way to show a move or a command: alone on a line, a quoted copy could be taken for the answer."""
    return _labelled(label, words, is_to_type=True)


def button(label: str, url: str) -> Block:
    return Block(f"{label}: {url}", "outbox/blocks/button.html", {"label": label, "url": url})


def table(title: str, head: Sequence[str], rows: Iterable[Sequence[object]]) -> Block:
    body = [[one_line(str(cell)) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(head, *body, strict=True)]
    lines = ["  ".join(map(str.ljust, row, widths, strict=True)).rstrip() for row in (head, *body)]
    return Block(
        "\n".join([f"{title}:", *lines]), "outbox/blocks/table.html", {"title": title, "head": head, "rows": body}
    )


def _labelled(label: str, value: str, is_to_type: bool) -> Block:
    context = {"label": label, "value": one_line(value), "is_to_type": is_to_type}
    return Block(f"{label}: {one_line(value)}", "outbox/blocks/labelled.html", context)


def _plain(name: str, words: str) -> Block:
    words = one_line(words)
    return Block(words, f"outbox/blocks/{name}.html", {"words": words})
