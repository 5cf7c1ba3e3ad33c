"""The sender's own lines, in each version of a mail: the plain one and the HTML one."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import pairwise

from games.inbox.parsing.decoding import text_of
from games.inbox.parsing.lines import BLANK, LONGEST_LINE, Line, first_lines
from games.inbox.parsing.markup import markup_lines
from games.inbox.parsing.mime import Part
from games.inbox.parsing.plain import plain_lines
from games.inbox.parsing.quotes import with_history_quoted

MOST_TEXT_PARTS = 8


def versions(mail: Part) -> tuple[list[Line], list[Line]]:
    """A line that one version shows only as quoted or hidden counts as quoted in the other too."""
    parts = list(_shown_parts(mail))[:MOST_TEXT_PARTS]
    mailer = mail.header("x-mailer")
    plain = _joined(plain_lines(part, mailer) for part in parts if part.content_type == "text/plain")
    rich = _joined(markup_lines(text_of(part)) for part in parts if part.content_type == "text/html")
    # Where the HTML marks our mail as quoted, it also shows where the quote ends. The plain version may not.
    is_marked = any(line.holds_marker and line.is_quoted and not line.is_history for line in rich)
    witness = [line for line in plain if not (is_marked and line.is_history)]
    return _unwrapped(_checked_against(plain, rich), rich), _checked_against(rich, witness)


def _joined(parts: Iterable[list[Line]]) -> list[Line]:
    return with_history_quoted(first_lines(line for lines in parts for line in (*lines, BLANK)))


def _shown_parts(part: Part) -> Iterator[Part]:
    is_named = part.parameter("name") or part.parameter("filename", "content-disposition")
    if is_named or part.headers.get_content_disposition() == "attachment":
        return
    if part.content_type in ("text/plain", "text/html"):
        yield part
    elif part.content_type == "multipart/related" and part.children:
        start = part.parameter("start").strip("<>")
        roots = (child for child in part.children if start and child.header("content-id").strip("<>") == start)
        yield from _shown_parts(next(roots, part.children[0]))
    elif part.content_type.startswith("multipart/") and part.content_type != "multipart/digest":
        for child in part.children:
            yield from _shown_parts(child)


def _checked_against(lines: list[Line], other: list[Line]) -> list[Line]:
    foreign = {line.text for line in other if line.is_quoted} - {line.text for line in other if not line.is_quoted}
    return [replace(line, is_quoted=True) if line.text and line.text in foreign else line for line in lines]


def _unwrapped(plain: list[Line], rich: list[Line]) -> list[Line]:
    """Wrapping can leave the end of a sentence alone on a line. The HTML version shows the sentence whole."""
    whole = {line.text for line in rich if not line.is_quoted}
    sentences = "\n".join(sorted(whole))
    kept = plain[:1]
    for above, line in pairwise(plain):
        is_tail = above.text and line.text and line.text not in whole and f"{above.text} {line.text}" in sentences
        if is_tail and not (above.is_quoted or line.is_quoted) and len(kept[-1].text) < LONGEST_LINE:
            kept[-1] = Line(f"{kept[-1].text} {line.text}")
        else:
            kept.append(line)
    return kept
