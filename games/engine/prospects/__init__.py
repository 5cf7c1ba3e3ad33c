"""The best move for every hand at once, without trying each legal move of each."""

from collections.abc import Collection
from dataclasses import dataclass
from itertools import combinations
from typing import NamedTuple

from games.engine.grid import Grid, Line
from games.engine.pieces import Hand, Move, Piece
from games.engine.position import Rules
from games.engine.prospects import board, card
from games.engine.prospects.ways import Effect
from games.engine.sheet import Sheet

_WAYS = {"card": card.ways, "board": board.ways}


class Best(NamedTuple):
    points: int
    move: Move


@dataclass(frozen=True)
class Prospects:
    by_pieces: dict[Hand, Best]
    """For each sorted set of pieces that can be laid together."""
    sizes: tuple[int, ...]
    """How many pieces those sets have, largest first."""

    def best(self, hand: Hand) -> Best | None:
        """A player lays as many pieces as fit. None if nothing does."""
        ordered = sorted(hand)
        for size in self.sizes:
            if found := [best for pieces in combinations(ordered, size) if (best := self.by_pieces.get(pieces))]:
                return max(found)
        return None


def prospects(rules: Rules, grid: Grid, sheet: Sheet, kinds: Collection[Piece]) -> Prospects:
    """Good for any hand that is made of these kinds of piece."""
    points: dict[Effect, int] = {}
    by_pieces: dict[Hand, Best] = {}
    for (pieces, effect), move in _WAYS[rules.name](grid, kinds).items():
        if effect not in points:
            # Of a line, only its sum counts on the sheet.
            points[effect] = rules.score(sheet, move, tuple(Line((), (total,)) for total in effect[0])).points
        if pieces not in by_pieces or points[effect] > by_pieces[pieces].points:
            by_pieces[pieces] = Best(points[effect], move)
    return Prospects(by_pieces, tuple(sorted(set(map(len, by_pieces)), reverse=True)))
