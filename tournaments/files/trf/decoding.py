"""From bytes to lines. The format names no encoding, so each program uses its own."""

import re

from games.engine.decoding import decode_text
from games.engine.refusals import gettext_noop
from tournaments.files.trf.report import BadTrf

_LONGEST_LINE = 4000
_MOST_LINES = 50_000
# Without the look back, a run of carriage returns takes quadratic time.
_LINE_END = re.compile(r"(?<!\r)\r+\n|\n|\r")
_TERMINAL_COLOUR = re.compile(r"\x1b\[[\d;]*[mK]")
_PLAIN = str.maketrans(
    dict.fromkeys("\u00a0\u2007\u202f\x0c", " ")
    | dict.fromkeys("\u2010\u2011\u2212", "-")
    | dict.fromkeys("\ufeff\u200b\x1a\x00", "")
)


def numbered_lines(saved: bytes) -> list[tuple[int, str]]:
    """Without the empty ones."""
    content = decode_text(saved)
    if content is None:
        raise BadTrf(gettext_noop("This is not a text file."))
    lines = _LINE_END.split(_TERMINAL_COLOUR.sub("", content).translate(_PLAIN), _MOST_LINES)
    if len(lines) > _MOST_LINES and lines[-1]:
        raise BadTrf(gettext_noop("The file has more than {limit} lines."), limit=_MOST_LINES)
    filled = [(number, text) for number, line in enumerate(lines, 1) if (text := _unquoted(line.strip()))]
    for number, text in filled:
        if len(text) > _LONGEST_LINE:
            raise BadTrf(
                gettext_noop("Line {line} is longer than {limit} characters."), line=number, limit=_LONGEST_LINE
            )
    return filled


def _unquoted(line: str) -> str:
    """A spreadsheet quotes a line that has a comma, as most names do."""
    return line[1:-1].replace('""', '"').strip() if line.startswith('"') and line.endswith('"') else line
