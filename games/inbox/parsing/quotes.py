"""Finds where an earlier mail starts when nothing marks its lines as quoted."""

import re

from games.inbox.parsing.commands import read_command
from games.inbox.parsing.lines import Line
from games.outbox.marker import MARKER

_WROTE = r"wrote|writes|schrieb|skrev|écrit|escribió|escreveu|scritto|schreef|napisał|napsal|kirjoitti|писал|пишет|写道"
_EARLIER = r"origin|forward|ursprüng|weitergeleit|opprinnelig|oprindelig|ursprunglig|videresend|oorspronk|transféré"
_MESSAGE = r"message|nachricht|melding"
_SEPARATOR = re.compile(
    rf"[-_=]{{2}}.{{0,150}}(?:{_EARLIER}|{_WROTE}).{{0,60}}[-_=]{{2}}$|.{{0,20}}(?:{_EARLIER})\w* (?:{_MESSAGE}) ?:$",
    re.IGNORECASE,
)
_ADDRESS_OR_TIME = re.compile(r"\w@\w|\b\d\d?:\d\d\b")
_ATTRIBUTION = re.compile(rf"{_WROTE}|\w@\w|\b20\d\d\b.{{0,20}}\b\d\d?[:.]\d\d\b", re.IGNORECASE)
_DATED = re.compile(r"(?:on|am|den|på|le|el|\w{2,4}\.,?) .{0,30}(?:\b20\d\d\b|\b\d\d?:\d\d\b|\w@\w)", re.IGNORECASE)
_LABEL = re.compile(r"\*?([^\W\d]{1,20}(?:[ -][^\W\d]{1,20}){0,2})\*? ?:(?!//)")
_FROM_LABELS = {"from", "von", "fra", "från", "de", "da", "van", "od", "lähettäjä", "от", "差出人", "发件人"}


def with_history_quoted(lines: list[Line]) -> list[Line]:
    """Marks everything from the start of an earlier mail on.

    The marker alone is not enough: in a reply to the player's own reply, their old move is above it.
    """
    filled = [(index, line) for index, line in enumerate(lines) if line.text or line.is_quoted]
    for place, (index, line) in enumerate(filled):
        if line.is_quoted:
            continue
        below = [later for _, later in filled[place + 1 : place + 6]]
        is_separator = _SEPARATOR.match(line.text.strip("* "))
        if line.holds_marker or is_separator or _starts_headers(line, below) or _opens(line, below):
            history = [Line(later.text, is_quoted=True, is_history=not later.is_quoted) for later in lines[index:]]
            return _with_attributions_quoted(lines[:index] + history)
    return _with_attributions_quoted(lines)


def _with_attributions_quoted(lines: list[Line]) -> list[Line]:
    """The mail program wrote "On Monday, Ada wrote:", and may have wrapped it."""
    marked = list(lines)
    for index, line in enumerate(lines):
        if not _is_attribution(line) or (line.is_quoted and not line.is_history):
            continue
        above = range(max(index - 2, 0), index)
        start = next((at for at in above if _DATED.match(lines[at].text) and lines[index - 1].text), index)
        for at in range(start, index + 1):
            marked[at] = Line(lines[at].text, is_quoted=True)
    return marked


def _starts_headers(line: Line, below: list[Line]) -> bool:
    """From, Sent, To and Subject in any language: labelled lines close together, with an address or a time."""
    label = _label(line)
    if not label:
        return False
    others = [later for later in below[:4] if _label(later)]
    if label in _FROM_LABELS:
        return bool(others) or "@" in line.text
    is_block = len(others) >= 2 and others[0] is below[0]
    return is_block and any(_ADDRESS_OR_TIME.search(header.text) for header in (line, *others))


def _label(line: Line) -> str:
    match = _LABEL.match(line.text)
    return match[1].lower() if match and not line.is_quoted and not read_command(line.text) else ""


def _opens(line: Line, below: list[Line]) -> bool:
    """An "On Monday, Ada wrote:" with no marked quote under it."""
    if not _is_attribution(line) or not below or below[0].is_quoted:
        return False
    # Our own text starts at the marker, so what stands between our name and the marker was typed there.
    start = next((later for later in below if later.is_quoted or _is_attribution(later)), None)
    return not (start and start.is_quoted and start.holds_marker and MARKER.strip("[]") in line.text)


def _is_attribution(line: Line) -> bool:
    return line.text.endswith(":") and bool(_ATTRIBUTION.search(line.text)) and not read_command(line.text)
