"""The numbers on the table and the lines that they form. Both games share this."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from games.engine.cells import DOWN, RIGHT, Cell, Step

Grid = Mapping[Cell, int]

HIGHEST_SUM = 12
SCORING_SUMS = (10, 11, 12)


class Line(NamedTuple):
    """A full, unbroken run of two or more cells."""

    cells: tuple[Cell, ...]
    numbers: tuple[int, ...]

    @property
    def total(self) -> int:
        return sum(self.numbers)


def lines_through(grid: Grid, cells: Iterable[Cell]) -> list[Line]:
    """Every line that contains one of these cells, once each."""
    runs = dict.fromkeys(_run(grid, cell, step) for cell in cells for step in (RIGHT, DOWN))
    return [Line(run, tuple(grid[cell] for cell in run)) for run in runs if len(run) > 1]


def sum_beyond(grid: Grid, cell: Cell, step: Step) -> int:
    """The sum of the unbroken run that starts next to a cell and leads away from it."""
    total = 0
    while (number := grid.get(cell := cell.moved(step))) is not None:
        total += number
    return total


def frontier(grid: Grid) -> set[Cell]:
    """The free cells that touch the layout."""
    return {neighbour for cell in grid for neighbour in cell.neighbours() if neighbour not in grid}


def loose_cells(anchors: Grid, cells: Iterable[Cell]) -> list[Cell]:
    """Those of the cells that reach no anchor, neither directly nor through the others."""
    loose = [cell for cell in cells if cell not in anchors]
    joined: set[Cell] = set()
    while reached := {cell for cell in loose if any(n in anchors or n in joined for n in cell.neighbours())}:
        joined |= reached
        loose = [cell for cell in loose if cell not in reached]
    return loose


def _run(grid: Grid, cell: Cell, step: Step) -> tuple[Cell, ...]:
    back = (-step[0], -step[1])
    while (before := cell.moved(back)) in grid:
        cell = before
    run = []
    while cell in grid:
        run.append(cell)
        cell = cell.moved(step)
    return tuple(run)
