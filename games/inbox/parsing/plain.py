"""The lines of a text/plain part."""

import re
from itertools import pairwise

from games.inbox.parsing.decoding import text_of
from games.inbox.parsing.lines import LONGEST_LINE, MOST_LINES, Line, first_lines, line_of
from games.inbox.parsing.mime import Part

_NARROWEST_WRAP, _WIDEST_WRAP = 30, 64
_FINISHED = re.compile(r"(?:[.!?]|://\S{1,300})$")


def plain_lines(part: Part, mailer: str) -> list[Line]:
    text = text_of(part)
    if _is_double_spaced(text, mailer):
        text = text.replace("\n\n", "\n")
    rows = text.split("\n", MOST_LINES)[:MOST_LINES]
    if part.parameter("format").lower() == "flowed":
        rows = _unflowed(rows, delete_space=part.parameter("delsp").lower() == "yes")
    return _with_tails_quoted(first_lines(map(line_of, rows)))


def _is_double_spaced(text: str, mailer: str) -> bool:
    """Outlook ends each paragraph with an empty line, and writes an empty paragraph as a lone space."""
    if ("outlook" not in mailer.lower() and "\n\n \n\n" not in text.replace("\xa0", " ")) or "\n>" in text:
        return False
    own_text = text[:LONGEST_LINE].partition(":")[0]
    return not any(above and below for above, below in pairwise(own_text.split("\n")))


def _unflowed(rows: list[str], delete_space: bool) -> list[str]:
    """Joins the lines that end in a soft break (RFC 3676)."""
    paragraphs: list[list[str]] = []
    open_depth = None
    for row in rows:
        content = row.lstrip(">")
        depth = len(row) - len(content)
        content = content.removeprefix(" ")
        is_signature = content == "-- "
        if depth != open_depth or is_signature:
            paragraphs.append([">" * depth])
        is_soft = content.endswith(" ") and not is_signature
        paragraphs[-1].append(content[:-1] if is_soft and delete_space else content)
        open_depth = depth if is_soft else None
        if not content:
            paragraphs.append([])
    return ["".join(paragraph) for paragraph in paragraphs]


def _with_tails_quoted(lines: list[Line]) -> list[Line]:
    """A program that wraps a quoted line once more leaves its tail without a `>`."""
    longest = max((len(line.text) for line in lines if line.is_quoted), default=0)
    width = max(_NARROWEST_WRAP, min(longest, _WIDEST_WRAP))
    marked = lines[:1]
    for index, line in enumerate(lines[1:], 1):
        above = marked[-1]
        quote_goes_on = any(below.is_quoted for below in lines[index + 1 : index + 2])
        is_tail = above.is_quoted and _continues(above.text, line.text, width, quote_goes_on)
        marked.append(Line(line.text, is_quoted=True) if is_tail else line)
    return marked


def _continues(above: str, text: str, width: int, quote_goes_on: bool) -> bool:
    if not above or not text or (_FINISHED.search(above) and not quote_goes_on):
        return False
    # Two columns to spare, since a tidied line may be shorter than it was.
    return above.endswith((":", ",")) or len(f"{above} {text.split()[0]}") + 2 > width
