"""A line of a mail, as its reader sees it."""

from collections.abc import Iterable
from dataclasses import dataclass

from games.engine.notation import tidy
from games.outbox.marker import MARKER

# Reading stops here. Our own mails, quoted in full, are a small part of this.
MOST_LINES = 5000
MOST_CHARACTERS = 300_000
LONGEST_LINE = 2000


@dataclass(frozen=True)
class Line:
    text: str
    is_quoted: bool = False
    is_history: bool = False
    """Nothing marks it as quoted, but it stands below the start of an earlier mail."""
    ends_paragraph: bool = False

    @property
    def holds_marker(self) -> bool:
        return MARKER.lower() in self.text.lower()


BLANK = Line("")


def line_of(text: str, is_quoted: bool = False) -> Line:
    """Tidies a line and takes off its quotation marks."""
    text = text.strip()
    if len(text) > LONGEST_LINE:
        # The ellipsis keeps what is left from reading as a move.
        text = f"{text[:LONGEST_LINE]}… {MARKER if MARKER in text else ''}"
    text = tidy(text)
    if text.startswith((">", "|")):
        return Line(text.lstrip(">| "), is_quoted=True)
    return Line(text, is_quoted)


def first_lines(lines: Iterable[Line]) -> list[Line]:
    """As many as the limits allow. The rest of a lazy source is never computed."""
    taken: list[Line] = []
    characters = 0
    for line in lines:
        taken.append(line)
        characters += len(line.text)
        if len(taken) >= MOST_LINES or characters >= MOST_CHARACTERS:
            break
    return taken
