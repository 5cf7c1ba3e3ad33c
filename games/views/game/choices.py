"""What the page's script and its reader are told about moves. The rules themselves stay on the server."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from django.utils.translation import get_language

from games.engine.notation import write_laid
from games.engine.pieces import Laid, Move, piece_name, piece_of
from games.engine.position import Rules, Score
from games.engine.sheet import Sheet
from games.notices import story
from games.visibility import Sight


@dataclass(frozen=True)
class Scored:
    """A move with what it earns."""

    pieces: tuple[Laid, ...]
    score: Score
    sheet_before: Sheet

    @property
    def cells(self) -> Move:
        return tuple(placement for laid in self.pieces for placement in laid)

    @property
    def keys(self) -> str:
        return ",".join(map(_key, self.pieces))

    @property
    def row_bonus(self) -> int:
        return _row_bonuses(self.score.sheet) - _row_bonuses(self.sheet_before)

    @property
    def crossed_rows(self) -> range:
        """The sheet rows, counted from 1, that the move's crosses double."""
        return range(self.sheet_before.crosses + 1, self.score.sheet.crosses + 1)

    @property
    def earnings(self) -> str:
        return story.earnings(self.score.sums, self.score.points, self.score.super_bonus, len(self.crossed_rows))


def choices(seen: Sight) -> dict[str, Any]:
    return choices_among(seen.rules, seen.legal_moves())


def choices_among(rules: Rules, moves: Iterable[Move]) -> dict[str, Any]:
    """The moves as indexes into `spots`: there can be thousands of moves over a few hundred spots.

    Moves that differ only in their last piece are one entry: the spots that they share, and each way to end.
    """
    spots: dict[Laid, int] = {}
    endings: dict[tuple[int, ...], list[int]] = {}
    for move in moves:
        *first, last = (spots.setdefault(tuple(sorted(laid)), len(spots)) for laid in rules.split(move))
        endings.setdefault(tuple(first), []).append(last)
    return {"spots": [_spot(laid) for laid in spots], "moves": list(endings.items())}


def example(legal: dict[str, Any]) -> str:
    """The first of the `choices`, and so no hint at a good move."""
    first, endings = legal["moves"][0]
    return ", ".join(legal["spots"][index]["key"] for index in (*first, endings[0]))


def _row_bonuses(sheet: Sheet) -> int:
    return sum(row.bonus for row in sheet.rows if row.is_full)


def _spot(laid: Laid) -> dict[str, Any]:
    return {
        "key": _key(laid),
        "piece": piece_name(piece_of(laid)),
        "halves": [[str(cell), number] for cell, number in laid],
    }


def _key(laid: Laid) -> str:
    """One spelling for a laid piece, whichever half was named first. It can be typed as it is."""
    return write_laid(tuple(sorted(laid)), get_language() or "en")
