"""Where cards fit."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from games.engine.cells import DOWN, LEFT, RIGHT, UP, Cell
from games.engine.grid import HIGHEST_SUM, Grid, frontier, sum_beyond
from games.engine.pieces import Hand, Laid, Move, Placement, piece_of, without

CENTRE = Cell(12, 50)


class Spot(NamedTuple):
    """Two free cells side by side, with the largest numbers that each, and both together, can take."""

    first: Cell
    second: Cell
    first_room: int
    second_room: int
    room: int


def spots(grid: Grid) -> Iterator[Spot]:
    """Every spot that joins the layout. On an empty table, those that cover the centre."""
    edge = frontier(grid) if grid else {CENTRE}

    # Only on demand, because asking whether any card fits mostly ends at the first spot.
    @cache
    def around(cell: Cell) -> list[int]:
        return [sum_beyond(grid, cell, step) if cell in edge else 0 for step in (LEFT, RIGHT, UP, DOWN)]

    for cell in sorted(edge):
        right, below, left, above = cell.neighbours()
        # A spot with both cells on the edge is found from its first cell alone.
        pairs = [(cell, other) for other in (right, below) if other not in grid]
        pairs += [(other, cell) for other in (left, above) if other not in grid and other not in edge]
        for first, second in pairs:
            left1, right1, up1, down1 = around(first)
            left2, right2, up2, down2 = around(second)
            if first.row == second.row:
                beside1, beside2, along = up1 + down1, up2 + down2, left1 + right2
            else:
                beside1, beside2, along = left1 + right1, left2 + right2, up1 + down2
            yield Spot(first, second, HIGHEST_SUM - beside1, HIGHEST_SUM - beside2, HIGHEST_SUM - along)


def single_cards(grid: Grid, hand: Hand) -> Iterator[Laid]:
    """Every way to lay one card of the hand."""
    faces = sorted({face for card in hand for face in (card, card[::-1])})
    for first, second, first_room, second_room, room in spots(grid):
        for one, other in faces:
            if one <= first_room and other <= second_room and one + other <= room:
                yield Placement(first, one), Placement(second, other)


def openings(hand: Hand) -> Iterator[Move]:
    """Every way to lay two cards that touch. The first covers the centre, so no pair comes twice."""
    for first in single_cards({}, hand):
        for second in single_cards(dict(first), without(hand, [piece_of(first)])):
            yield first + second
