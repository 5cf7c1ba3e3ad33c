"""From a phone's contacts to people: vCard 2.1, 3.0 and 4.0. A card counts as a row."""

import re
from collections.abc import Iterator
from io import StringIO
from typing import Any

lazy from vobject import readOne
lazy from vobject.base import VObjectError, getLogicalLines, textLineToContentLine

from games.engine.decoding import decode_text
from tournaments.files.roster.columns import Columns
from tournaments.files.roster.findings import Fault, Problem, Row, Unreadable
from tournaments.files.roster.limits import LONGEST_LINE, MAX_CARD_LINES, MOST_COLUMNS, MOST_ROWS
from tournaments.files.roster.names import is_doubtful_name
from tournaments.files.roster.rows import Finding, read_row
from tournaments.files.roster.tidying import tidy

_BEGIN = re.compile(r"^[^\S\n]*+BEGIN:VCARD\s", re.IGNORECASE | re.MULTILINE)
# Files that were joined may lack the line break between two cards. In 2.1, an assistant's card follows `AGENT:`.
_CARD_START = re.compile(r"(?<!AGENT:\n)(?<!AGENT:)(?=BEGIN:VCARD\s)", re.IGNORECASE)
_LEAST_PREFERRED = 101
# Besides its own errors, vobject lets those of codecs through, for a wrong charset or a broken photo.
_DECODING_ERRORS = (ValueError, LookupError, TypeError, AttributeError)


def has_cards(text: str) -> bool:
    return _BEGIN.search(text[:2000].replace("\r", "\n")) is not None


def read_cards(data: bytes) -> tuple[list[Finding], list[Row]]:
    """Return the findings, and for each card a row of all its values that hold an address."""
    # Some programs fold a line between the bytes of one character.
    text = decode_text(re.sub(rb"\r?\n[ \t](?=[\x80-\xbf][^\x00])", b"", data)) or ""
    text = re.sub(r"\r\r?\n?", "\n", text.replace("\ufeff", ""))
    # Parsed one by one, because vobject stops at the first card that is damaged.
    preamble, *card_texts = _CARD_START.split(text)
    if len(card_texts) > MOST_ROWS or len(re.findall(r"\n\S", text)) > MAX_CARD_LINES:
        raise Unreadable(Fault.TOO_LONG)
    findings: list[Finding] = []
    rows = [Row(1, (tidy(preamble),))]
    indent = preamble.rpartition("\n")[2]
    for number, indented_text in enumerate(card_texts, 1):
        card_text = indented_text.replace(f"\n{indent}", "\n")
        rows.append(Row(number, tuple(_list_address_values(card_text))))
        try:
            card = readOne(card_text, ignoreUnreadable=True, allowQP=True)
        except (VObjectError, *_DECODING_ERRORS):
            findings.append(Problem(Fault.DAMAGED_CARD, "", number))
        else:
            findings += _read_card(card, number)
    return findings, rows


def _list_address_values(card_text: str) -> Iterator[str]:
    """Yield the values that hold an address, including those of lines and cards that vobject cannot parse."""
    for line, _line_number in getLogicalLines(StringIO(card_text), allowQP=True):
        if ("@" not in line and "=40" not in line) or line.upper().startswith("UID"):
            continue
        if len(line) > LONGEST_LINE:
            raise Unreadable(Fault.TOO_LONG)
        try:
            value = textLineToContentLine(line).value
        except (VObjectError, *_DECODING_ERRORS):
            value = line
        yield tidy(re.sub(r"\\[nN]?", " ", value))


def _read_card(card: Any, number: int) -> Iterator[Finding]:
    if "group" in map(str.lower, _list_values(card, "kind", "x-addressbookserver-kind")):
        return
    lines = sorted(card.contents.get("email", [])[:MOST_COLUMNS], key=_get_preference)
    row = Row(number, (_choose_name(card), *(_join_value(line.value) for line in lines)))
    if not row.text:
        return
    for finding in read_row(row, Columns([0], range(1, len(row.cells)))):
        yield finding
        person = finding.offer if isinstance(finding, Problem) else finding
        if person and is_doubtful_name(person.name):
            yield Problem(Fault.DOUBTFUL_NAME, person.name, number)


def _choose_name(card: Any) -> str:
    """A phone shows the address in place of a name that it lacks. After a comma may come a first name or a remark."""
    formatted = _list_values(card, "fn")
    parts = [line.value for line in card.contents.get("n", [])]
    structured = [_join_value([each.given, each.additional, each.family]) for each in parts]
    has_both_parts = any(each.given and each.family for each in parts)
    names = [*(name for name in formatted if "," not in name or not has_both_parts), *structured]
    return next((name for name in (*names, *_list_values(card, "nickname", "org")) if name and "@" not in name), "")


def _list_values(card: Any, *property_names: str) -> list[str]:
    return [_join_value(line.value) for name in property_names for line in card.contents.get(name, [])]


def _join_value(value: object) -> str:
    """Return a value, which vobject gives as text or as nested lists of text, on one line."""
    return tidy(" ".join(map(_join_value, value)) if isinstance(value, list) else str(value))


def _get_preference(line: Any) -> int:
    """Return the rank of an address, from 1 for the best. Before 4.0 an address is either preferred or not."""
    rank = "".join(line.params.get("PREF", []))
    if re.fullmatch("[0-9]{1,3}", rank):
        return int(rank)
    return 1 if "PREF" in map(str.upper, (*line.singletonparams, *line.params.get("TYPE", []))) else _LEAST_PREFERRED
