"""The top move, which a solo lays in the place of the player's own."""

from typing import TYPE_CHECKING

from games.engine.grid import SCORING_SUMS, Grid, lines_through
from games.engine.pieces import Hand, Move
from games.engine.sheet import Sheet

if TYPE_CHECKING:
    from games.engine.position import Rules

SOLO = 1
"""The number of seats in a solo, which every rule set can be played as."""

Entries = list[tuple[int, int, int]]


def top_move(rules: Rules, grid: Grid, hand: Hand) -> Move:
    """It scores most on an empty sheet. Among equals it is nearest to the centre, and then first in reading order."""
    points = {move: worth(rules, grid, move) for move in rules.legal_moves(grid, hand)}
    most = max(points.values())
    return min((move for move in points if points[move] == most), key=lambda move: _precedence(rules, move))


def is_same_move(rules: Rules, one: Move, other: Move) -> bool:
    """In whatever order each was written."""
    return _precedence(rules, one) == _precedence(rules, other)


def share(total: int, top_total: int) -> int | None:
    """In per cent. Rows of the sheet can bring it above 100. None until a top move has scored."""
    return round(100 * total / top_total) if top_total else None


def worth(rules: Rules, grid: Grid, move: Move) -> int:
    """What a legal move would score on an empty sheet."""
    lines = lines_through({**grid, **dict(move)}, (cell for cell, _ in move))
    return rules.score(Sheet(), move, tuple(line for line in lines if line.total in SCORING_SUMS)).points


def _precedence(rules: Rules, move: Move) -> tuple[int, list[Entries]]:
    distance = sum(abs(cell.row - rules.centre.row) + abs(cell.column - rules.centre.column) for cell, _ in move)
    pieces = (sorted((cell.row, cell.column, number) for cell, number in laid) for laid in rules.split(move))
    return distance, sorted(pieces)
