"""A layout at a glance, as the data of a few SVG paths. A cell is one unit wide, and its middle is a whole number."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby

from games.engine.cells import Cell
from games.engine.notation import read_move
from games.engine.pieces import Laid
from games.engine.position import Rules
from games.engine.undealt import is_pass

SMALLEST_SIDE = 6
"""In cells, so that two cards do not fill the picture."""


@dataclass(frozen=True)
class Miniature:
    view_box: str
    numbers: list[tuple[int, str]]
    """For each number, a path through the cells that show it."""
    joints: str
    """From one half of each card to the other."""
    latest: str
    centre: str
    board: str
    """A line along each unbroken row of a board's cells."""
    light: str


def miniature(rules: Rules, layout: Sequence[Laid], *, marks_latest: bool = False) -> Miniature:
    """The whole board, or a square around the layout."""
    shown = rules.board or [cell for laid in layout for cell, _number in laid] or [rules.centre]
    left, top = min(cell.column for cell in shown), min(cell.row for cell in shown)
    across, down = max(cell.column for cell in shown) - left, max(cell.row for cell in shown) - top
    side = max(across + 2, down + 2, SMALLEST_SIDE)

    def through(cells: Iterable[Cell]) -> str:
        """It ends with a step of no length, without which a single point is not drawn."""
        return "M" + " ".join(f"{cell.column - left} {cell.row - top}" for cell in cells) + "h0"

    def piece(laid: Laid) -> str:
        return through(cell for cell, _number in laid)

    cells_of = defaultdict(list)
    for cell, number in (placement for laid in layout for placement in laid):
        cells_of[number].append(cell)
    return Miniature(
        view_box=f"{(across - side) / 2:g} {(down - side) / 2:g} {side} {side}",
        numbers=[(number, through(cells)) for number, cells in sorted(cells_of.items())],
        joints="".join(piece(laid).removesuffix("h0") for laid in layout if len(laid) > 1),
        latest=piece(layout[-1]) if layout and marks_latest else "",
        centre="" if layout else through([rules.centre]),
        board="".join(through(ends) for ends in _runs(rules.board)),
        light="".join(through([cell]) for cell in sorted(rules.light_cells)),
    )


def last_layout(rules: Rules, moves: Sequence[str]) -> list[Laid]:
    """What checked moves leave on the table, without replaying them. Only a round's opening covers the centre."""
    layout: list[Laid] = []
    for move in (read_move(text) for text in reversed(moves) if not is_pass(text)):
        layout[:0] = rules.split(move)
        if any(cell == rules.centre for cell, _number in move):
            break
    return layout


def _runs(cells: Iterable[Cell]) -> Iterable[tuple[Cell, Cell]]:
    in_order = enumerate(sorted(cells, key=lambda cell: (cell.row, cell.column)))
    for _key, numbered in groupby(in_order, lambda each: (each[1].row, each[1].column - each[0])):
        run = [cell for _index, cell in numbered]
        yield run[0], run[-1]
