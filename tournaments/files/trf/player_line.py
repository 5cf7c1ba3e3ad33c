"""Record 001: one player and their rounds.

The format has fixed columns, and only those tell a blank round from none. They move when a name is padded by bytes,
runs over or meets a tab, so the columns are counted from the points, which every program writes.
"""

import re
from dataclasses import dataclass
from fractions import Fraction

from games.engine.refusals import gettext_noop
from games.lib.text import one_line
from tournaments.files.trf.report import MOST_ROUNDS, BadTrf

_NAME_START, _POINTS_END, _ROUND_WIDTH = 14, 84, 10
_RANK_WIDTH = 5
_FROM_RATING_TO_POINTS = 37

_NUMBER = re.compile(r"001\s+(\d{1,4})(?!\d)")
_POINTS = re.compile(r"(?<!\S)\d{1,3}[.,]\d{1,2}(?!\S)")
_MARK = "[-+=10½WDLHFUZ*?]"
_ROUND_IN_COLUMNS = re.compile(rf"  ([ \d]{{3}}\d| {{4}}) ([-WB ]) ({_MARK}| )")
_ROUND_IN_WORDS = re.compile(rf"\s+(\d{{1,4}})\s+([-WB])(?:\s+({_MARK})(?!\S)|\s*$)")
_RANK_IN_WORDS = re.compile(r"\s+\d{1,4}(?=\s+\d|\s*$)")
_DETAILS_IN_COLUMNS = re.compile(r" ([ \d]{4}) .{3} .{11} .{10} [ \d.,]{4}")
_DETAILS_IN_WORDS = re.compile(
    r"(?:[mwf] )?(?:W?[GIFC]M )?(?P<name>.*?)(?: (?P<rating>\d{3,4}|0)(?: [A-Z]{3})?(?: \d+)?(?: [\d./-]{4,10})?)?"
)


@dataclass(frozen=True)
class Cell:
    """One round as it is written, in upper case. What is blank is 0 or empty."""

    opponent: int
    colour: str
    mark: str


@dataclass(frozen=True)
class PlayerLine:
    line: int
    number: int
    name: str
    rating: int
    points: Fraction | None
    cells: tuple[Cell | None, ...]
    rank: int = 0

    def cell(self, index: int) -> Cell | None:
        return self.cells[index] if index < len(self.cells) else None


def read_player_line(line: int, text: str) -> PlayerLine:
    number = _NUMBER.match(text)
    if not number or not int(number[1]):
        raise BadTrf(gettext_noop("Line {line}: a starting number from 1 to 9999 must follow 001."), line=line)
    fields = _in_columns(text.expandtabs(8)) or _in_columns(text.expandtabs(4)) or _in_words(line, text[number.end() :])
    name, rating, points, rank, cells = fields
    if len(cells) > MOST_ROUNDS:
        raise BadTrf(gettext_noop("Line {line} has more than {limit} rounds."), line=line, limit=MOST_ROUNDS)
    stated = Fraction(points.replace(",", ".")) if points else None
    return PlayerLine(line, int(number[1]), one_line(name), int(rating or 0), stated, cells, int(rank.strip() or 0))


_Fields = tuple[str, str, str, str, tuple[Cell | None, ...]]
"""Name, rating, points, rank and rounds."""


def _in_columns(text: str) -> _Fields | None:
    if not re.match(r"001 [ \d]{4}( |$)", text):
        return None
    ends = [points.end() for points in _POINTS.finditer(text, _NAME_START)]
    end = ends[-1] if ends else _POINTS_END
    name_end = end - _FROM_RATING_TO_POINTS
    text = text.ljust(end + _RANK_WIDTH)
    details = _DETAILS_IN_COLUMNS.fullmatch(text, name_end, end)
    if name_end < _NAME_START or not details or not re.fullmatch(r" [ \d]{4}", text[end : end + _RANK_WIDTH]):
        return None
    rating, points = details[1].strip(), text[end - 4 : end].strip()
    if " " in rating or not re.fullmatch(r"(\d+([.,]\d+)?)?", points):
        return None
    cells = []
    for start in range(end + _RANK_WIDTH, len(text), _ROUND_WIDTH):
        written = _ROUND_IN_COLUMNS.fullmatch(text[start : start + _ROUND_WIDTH].upper().ljust(_ROUND_WIDTH))
        if not written or " " in written[1].strip():
            return None
        cells.append(_cell(written) if written[0].strip() else None)
    return text[_NAME_START:name_end], rating, points, text[end : end + _RANK_WIDTH].replace(" ", ""), tuple(cells)


def _in_words(line: int, text: str) -> _Fields:
    """For a line whose columns are lost. A blank round is lost with them, which the opponents' lines then show."""
    found = list(_POINTS.finditer(text))
    if not found:
        raise BadTrf(gettext_noop("Line {line}: the player's points belong in columns 81 to 84, as in 2.5."), line=line)
    points = found[-1]
    details = _DETAILS_IN_WORDS.fullmatch(" ".join(text[: points.start()].split()))
    assert details, "the name takes whatever is left"
    rest = text[points.end() :].upper()
    if rank := _RANK_IN_WORDS.match(rest):
        rest = rest[rank.end() :]
    cells: list[Cell] = []
    while rest:
        written = _ROUND_IN_WORDS.match(rest)
        if not written:
            raise BadTrf(
                gettext_noop(
                    "Line {line}: cannot read “{text}” in round {round}. "
                    "A round is the opponent's number, the colour and the result, as in “12 w 1”."
                ),
                line=line,
                text=one_line(" ".join(text[-len(rest) :].split()[:3]))[:20],
                round=len(cells) + 1,
            )
        cells.append(_cell(written))
        rest = rest[written.end() :]
    return details["name"], details["rating"] or "", points[0], rank[0] if rank else "", tuple(cells)


def _cell(written: re.Match[str]) -> Cell:
    return Cell(int(written[1].strip() or 0), written[2].strip(" -"), (written[3] or "").strip())
