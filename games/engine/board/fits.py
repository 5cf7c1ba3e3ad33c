"""Where tiles fit."""

from collections.abc import Iterator
from itertools import combinations, permutations
from typing import NamedTuple

from games.engine.board.cells import CELLS, CENTRE, LIGHT_CELLS
from games.engine.cells import DOWN, LEFT, RIGHT, UP, Cell
from games.engine.grid import HIGHEST_SUM, SCORING_SUMS, Grid, frontier, lines_through, sum_beyond
from games.engine.pieces import Hand, Move, Placement


class _Around(NamedTuple):
    """The sums of the runs that touch a free cell."""

    left: int
    right: int
    up: int
    down: int


def singles(grid: Grid, hand: Hand) -> Iterator[Move]:
    numbers = sorted({number for (number,) in hand})
    for cell in sorted(frontier(grid) & CELLS):
        around = _around(grid, cell)
        for number in numbers:
            if _fits(cell, around.left + number + around.right, around.up + number + around.down):
                yield (Placement(cell, number),)


def pairs(grid: Grid, hand: Hand) -> Iterator[Move]:
    """Two tiles count in their final position, so one may complete the line that the other needs on a light cell."""
    numbers = sorted(set(permutations([number for (number,) in hand], 2)))
    edge = frontier(grid) & CELLS
    outer = {(cell, other) for cell in edge for other in cell.neighbours() if other not in edge and other not in grid}
    spots = [*combinations(sorted(edge), 2), *sorted((min(pair), max(pair)) for pair in outer if pair[1] in CELLS)]
    around = {cell: _around(grid, cell) for cell in {*edge, *(other for _, other in outer)}}
    for first, second in spots:
        a, b = around[first], around[second]
        is_across, is_down = _is_one_line(grid, first, second, RIGHT), _is_one_line(grid, first, second, DOWN)
        for one, other in numbers:
            across = (a.left + one + a.right, b.left + other + b.right)
            down = (a.up + one + a.down, b.up + other + b.down)
            if is_across:
                across = (across[0] + other + b.right,) * 2
            elif is_down:
                down = (down[0] + other + b.down,) * 2
            if _fits(first, across[0], down[0]) and _fits(second, across[1], down[1]):
                yield Placement(first, one), Placement(second, other)


def openings(hand: Hand) -> Iterator[Move]:
    """Three tiles that are joined, one of them on the centre."""
    shapes = {
        tuple(sorted((CENTRE, second, third)))
        for second in CENTRE.neighbours()
        for third in {*CENTRE.neighbours(), *second.neighbours()} - {CENTRE, second}
    }
    for shape in sorted(shapes):
        for numbers in sorted(set(permutations(number for (number,) in hand))):
            grid = dict(zip(shape, numbers, strict=True))
            if all(_fits(cell, *(line.total for line in lines_through(grid, [cell]))) for cell in shape):
                yield tuple(Placement(*entry) for entry in grid.items())


def _around(grid: Grid, cell: Cell) -> _Around:
    return _Around(*(sum_beyond(grid, cell, step) for step in (LEFT, RIGHT, UP, DOWN)))


def _fits(cell: Cell, *sums: int) -> bool:
    highest = max(sums)
    return highest <= HIGHEST_SUM and (highest >= SCORING_SUMS[0] or cell not in LIGHT_CELLS)


def _is_one_line(grid: Grid, first: Cell, second: Cell, step: tuple[int, int]) -> bool:
    if (first.row != second.row) if step == RIGHT else (first.column != second.column):
        return False
    cell = first.moved(step)
    while cell in grid:
        cell = cell.moved(step)
    return cell == second
