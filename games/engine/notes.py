"""The moves of a game as someone at the table writes them down, one a line."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from games.engine.margins import Scores, Totals, named_readings, scored_readings, seats_called, totals_in
from games.engine.notation import DIRECTION_WORDS, LONGEST_MOVE, move_in, tidy
from games.engine.refusals import BadRecord, gettext_noop
from games.engine.undealt import is_pass

LONGEST_NOTES = 20_000
MOST_TITLE_LINES = 30
MOST_LINES = 500

# In `3/5 M50 down` and `3-5 M50 down` the first number is half a card, and does not count the lines.
_NUMBERING = re.compile(
    r"(?:move |turn |zug |trekk |[#(])?(\d{1,3})(?!\d| ?[/-] ?\d+[ ,]*[a-z]+\d|/)[ .):,;|-]*", re.IGNORECASE
)
_LIKE_A_MOVE = re.compile(r"\b[a-z]{1,2}\d+ ?[=:] ?\d|\d ?[/-] ?\d[ ,]*[a-z]{1,2}\d", re.IGNORECASE)
_DIRECTIONS = "|".join(word for words in DIRECTION_WORDS.values() for word in words)
_PART_OF_A_MOVE = re.compile(
    rf"\b[a-z]\d[\do]?\b|(?<![\d/.-])[1-6]/[1-6](?![\d/.-])|\b(?:{_DIRECTIONS})\b|\w ?= ?\w", re.IGNORECASE
)
_CELL = re.compile(r"[^\W\d]\W{0,3}\d")
"""Every move has one. It spares the full reader the lines that are only numbers."""
_HEADING = re.compile(r"\W*(?:(?:round|runde) ?\d\W*)?", re.IGNORECASE)
_DECORATION = " '`*•>|,;-"


@dataclass(frozen=True)
class Note:
    line: int
    """Counts from 1."""
    text: str
    name: str = ""
    """Of whoever is said to have moved."""
    scores: Scores = field(default_factory=Scores)


@dataclass(frozen=True)
class Standing:
    line: int
    totals: Totals
    after: int | None
    """So many moves. None above the first, where it can only be the final result."""


@dataclass(frozen=True)
class Paper:
    notes: list[Note]
    standings: list[Standing]
    title: Note | None
    """The last line that was passed over before the first move."""


def read_paper(text: str, players: Sequence[str]) -> Paper:
    """Passes over a title, blank lines, numbering and headings such as `Round 2`. Raises `BadRecord`.

    Any line after the first move that is no result is a move, readable or not: to skip it would give each later one to
    the wrong player. Nothing is read beyond the first that is unreadable.
    """
    if len(text) > LONGEST_NOTES:
        raise BadRecord(gettext_noop("The moves are at most {limit} characters long."), limit=LONGEST_NOTES)
    notes: list[Note] = []
    standings: list[Standing] = []
    titles: list[Note] = []
    last = None
    for line, written in enumerate(text.splitlines(), 1):
        typed = tidy(written.replace('"', " ")).strip(_DECORATION)[: LONGEST_MOVE + 1]
        if _HEADING.fullmatch(typed):
            continue
        if len(notes) + len(standings) == MOST_LINES:
            raise BadRecord(gettext_noop("A pasted game has at most {limit} lines."), limit=MOST_LINES)
        number, note, is_readable = _numbered(line, typed, players)
        totals = None if is_readable or _LIKE_A_MOVE.search(typed) else totals_in(typed, players)
        if totals and (notes or (totals.is_plain and len(totals.numbers) == len(players))):
            standings.append(Standing(line, totals, len(notes) or None))
        elif not (notes or is_readable or _is_mistyped(note, number)) and len(titles) < MOST_TITLE_LINES:
            titles.append(Note(line, typed))
        elif number and last and number not in (1, last + 1):
            sentence = gettext_noop("Line {line} has the number {number}, after {last}. Is a move missing or doubled?")
            raise BadRecord(sentence, line=line, number=number, last=last)
        else:
            notes.append(note)
            last = number
            if not is_readable:
                break
    if not notes:
        raise BadRecord(gettext_noop("No line holds a move. Write each like 3/5 M50 down, or like H8=3 H9=5."))
    return Paper(notes, standings, titles[-1] if titles else None)


def _numbered(line: int, typed: str, players: Sequence[str]) -> tuple[int | None, Note, bool]:
    """The line's number if it has one, what else it says, and whether that is a move or a pass."""
    numbering = _NUMBERING.match(typed)
    number, rest = (int(numbering[1]), typed[numbering.end() :].strip(_DECORATION)) if numbering else (None, typed)
    if note := _readable(line, rest, players):
        return number, note, True
    if numbering and (note := _readable(line, typed, players)):  # As in `4 on H9, 2 on H10`.
        return None, note, True
    named = [(name, move) for name, move in named_readings(rest, players) if move and seats_called(name, players)]
    name, move = named[-1] if named else ("", rest)
    return number, Note(line, move, name), False


def _readable(line: int, text: str, players: Sequence[str]) -> Note | None:
    for name, rest in (("", text), *named_readings(text, players)):
        for move, scores in scored_readings(rest):
            if is_pass(move) or (_CELL.search(move) and move_in(move)):
                return Note(line, move, name, scores)
    return None


def _is_mistyped(note: Note, number: int | None) -> bool:
    """Tells a first move with a slip in it from a title."""
    starts_as_one = (number == 1 or note.name) and _PART_OF_A_MOVE.match(note.text)
    return bool(starts_as_one or _LIKE_A_MOVE.search(note.text) or len(_PART_OF_A_MOVE.findall(note.text)) > 1)
