"""The layout and the sheets as rows and columns, and as plain text."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from games.engine.cells import DOWN, LEFT, RIGHT, UP, Cell, column_name
from games.engine.grid import SCORING_SUMS
from games.engine.pieces import Laid
from games.engine.position import Rules
from games.engine.sheet import Sheet

_SIDES = {UP: "top", RIGHT: "right", DOWN: "bottom", LEFT: "left"}


@dataclass(frozen=True)
class Square:
    cell: Cell
    number: int | None
    joined_side: str | None
    """Where the other half of the card lies: top, right, bottom or left."""
    is_new: bool
    is_centre: bool
    is_light: bool = False
    exists: bool = True


@dataclass(frozen=True)
class Picture:
    columns: list[str]
    rows: list[tuple[int, list[Square]]]
    is_whole_board: bool = False


def picture(
    rules: Rules, layout: Sequence[Laid], new: Collection[Cell] = (), margin: int = 2, is_close_up: bool = False
) -> Picture:
    """The whole board, or the layout with a margin: two cells are as far as a card reaches, and an opening three."""
    numbers = {cell: number for laid in layout for cell, number in laid}
    joins = {
        a: _SIDES[b.column - a.column, b.row - a.row] for laid in layout for a, _ in laid for b, _ in laid if a != b
    }
    cells, margin = (list(numbers), margin) if numbers else ([rules.centre], margin + 1)
    if is_whole_board := bool(rules.board) and not is_close_up:
        cells, margin = list(rules.board), 0
    columns = range(min(c.column for c in cells) - margin, max(c.column for c in cells) + margin + 1)
    rows = range(max(min(c.row for c in cells) - margin, 1), max(c.row for c in cells) + margin + 1)

    def square(cell: Cell) -> Square:
        marks = cell in new, cell == rules.centre, cell in rules.light_cells, cell in rules.board or not rules.board
        return Square(cell, numbers.get(cell), joins.get(cell), *marks)

    return Picture(
        [column_name(column) for column in columns],
        [(row, [square(Cell(column, row)) for column in columns]) for row in rows],
        is_whole_board,
    )


def draw_layout(layout: Picture, *, on_all_edges: bool = False) -> str:
    """New numbers are in brackets. The coordinates stand above and to the left, or on all edges."""
    names = "   " + "".join(f"{name:>2} " for name in layout.columns)
    rows = [(f"{row:>2}", "".join(map(_draw_square, squares))) for row, squares in layout.rows]
    if on_all_edges:
        lines = [names, *(f"{row} {squares} {row}" for row, squares in rows), names]
    else:
        lines = [names, *(f"{row} {squares}" for row, squares in rows)]
    return "\n".join(line.rstrip() for line in lines)


def draw_sheet(sheet: Sheet, bonus: str = "Bonus", row_total: str = "Sum", super_bonus: str = "Super bonus") -> str:
    """The three words are the headings, for other languages."""
    lines = [[*map(str, SCORING_SUMS), bonus, row_total]]
    for row in sheet.rows:
        boxes = [str(box or ".") for box in row.boxes]
        lines.append([*boxes, f"+{row.bonus}" if row.is_full else ".", f"{row.total}{' (x2)' * row.crossed}"])
    drawn = [f"{ten:>4}{eleven:>4}{twelve:>4}{extra:>7}  {total}" for ten, eleven, twelve, extra, total in lines]
    return "\n".join([*drawn, *([f"  {super_bonus}: {sheet.super_bonus}"] if sheet.super_bonus else [])])


def _draw_square(square: Square) -> str:
    if not square.exists:
        return "   "
    if square.number is None:
        return " + " if square.is_centre else " o " if square.is_light else " . "
    return f"[{square.number}]" if square.is_new else f" {square.number} "
