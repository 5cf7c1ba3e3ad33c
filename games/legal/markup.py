"""Staff's text as HTML: headings, paragraphs, lists and links. Whatever else it holds stays text.

The syntax is a line-based subset of Markdown. In an imprint, `1. Vorsitzender` and `+ 49 30 1234` start no list.
"""

import re
from collections.abc import Sequence
from itertools import groupby

from django.utils.html import escape, urlize
from django.utils.safestring import SafeString
from markdown_it import MarkdownIt
from markdown_it.renderer import RendererHTML
from markdown_it.token import Token

from games.lib.text import one_line

_BLOCK_MARKER = re.compile(r"(#+|[-*]) (.*)")
_LINK = r"\[[^\[\]]{1,200}\]\((?:https?://|mailto:|tel:|/(?![/\\]))[^\s()]{0,2000}\)"
_BEFORE_LITERAL = re.compile(rf"^\d+(?=[.)])|(?=[-+*#&\\\[])(?!{_LINK})")
"""Ends before each character that Markdown would interpret and our syntax does not."""


class _Renderer(RendererHTML):
    def text(self, tokens: Sequence[Token], index: int, *_context: object) -> str:
        token = tokens[index]
        is_link_label = token.level > 0
        return escape(token.content) if is_link_label else urlize(token.content, autoescape=True)


def as_html(text: str) -> SafeString:
    # A postal address needs its line breaks.
    parser = MarkdownIt("zero", {"breaks": True}, renderer_cls=_Renderer)
    parser.enable(["heading", "list", "newline", "link", "escape"])
    # Each list is rendered alone, because Markdown would continue it with the next line or list.
    blocks = groupby(map(_convert_line, text.splitlines()), key=lambda line: line.startswith("- "))
    return SafeString("".join(parser.render("\n".join(lines)) for _is_list, lines in blocks).replace("\n", ""))


def _convert_line(line: str) -> str:
    """Return `line` as Markdown. Every heading is of level 2, below the page's title."""
    prefix, content = "", one_line(line)
    if match := _BLOCK_MARKER.fullmatch(content):
        prefix, content = "## " if content.startswith("#") else "- ", match[2]
    return prefix + _BEFORE_LITERAL.sub(r"\g<0>\\", content)
