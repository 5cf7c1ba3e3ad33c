"""Moves that lay the same pieces and mark the sheet alike are one way to move, wherever they lie."""

from collections.abc import Iterable

from games.engine.cells import DOWN, LEFT, RIGHT, UP, Cell
from games.engine.grid import SCORING_SUMS, Grid, lines_through, sum_beyond
from games.engine.pieces import Hand, Move

Sums = tuple[int, ...]
Effect = tuple[Sums, int]
"""The scoring sums in order, and the number of crosses."""
Ways = dict[tuple[Hand, Effect], Move]
"""One move for each sorted set of pieces and each effect that it can have."""


def scoring(sums: Iterable[int]) -> Sums:
    return tuple(sorted(total for total in sums if total in SCORING_SUMS))


def opening_sums(move: Move) -> Sums:
    grid = dict(move)
    return scoring(line.total for line in lines_through(grid, grid))


def sums_around(grid: Grid, cell: Cell) -> tuple[int, int]:
    """What a number on a free cell is added to, across and down."""
    left, right, up, down = (sum_beyond(grid, cell, step) for step in (LEFT, RIGHT, UP, DOWN))
    return left + right, up + down
