"""The checks on a move that both games make. Each raises `IllegalMove`."""

from collections import Counter
from collections.abc import Callable, Iterable

from games.engine.cells import Cell
from games.engine.grid import HIGHEST_SUM, Grid, Line, lines_through, loose_cells
from games.engine.pieces import Hand, Move, Piece, piece_name
from games.engine.refusals import IllegalMove, gettext_noop, listed


def check_held(hand: Hand, pieces: Iterable[Piece]) -> None:
    """Names only what the mover typed, so that the sentence is safe to show to anyone."""
    for piece, wanted in Counter(pieces).items():
        if piece not in hand:
            raise IllegalMove("not_in_hand", gettext_noop("You hold no {piece}."), piece=piece_name(piece))
        if hand.count(piece) < wanted:
            sentence = gettext_noop("You lay {piece} more often than you hold it.")
            raise IllegalMove("not_in_hand", sentence, piece=piece_name(piece))


def check_placement(grid: Grid, move: Move, centre: Cell, exists: Callable[[Cell], bool]) -> list[Line]:
    """Checks where the new cells lie and what they add up to. Returns the lines through them."""
    cells = [cell for cell, _ in move]
    if missing := [cell for cell in cells if not exists(cell)]:
        raise IllegalMove("off_board", gettext_noop("There is no cell {cell}."), cell=missing[0])
    _check_free(grid, cells)
    if not grid and centre not in cells:
        sentence = gettext_noop("The opening must cover {centre}, but yours covers {cells}.")
        raise IllegalMove("centre", sentence, centre=centre, cells=listed(cells))
    if loose := loose_cells(grid or {centre: 0}, cells):
        sentence = gettext_noop("Nothing joins {cells} to the layout. New cells must touch it side by side.")
        raise IllegalMove("not_connected", sentence, cells=listed(loose))
    lines = lines_through({**grid, **dict(move)}, cells)
    for line in lines:
        if line.total > HIGHEST_SUM:
            raise IllegalMove(
                "over_twelve",
                gettext_noop("The line from {start} to {end} would be {numbers} = {total}, which is more than 12."),
                start=line.cells[0],
                end=line.cells[-1],
                numbers=" + ".join(map(str, line.numbers)),
                total=line.total,
            )
    return lines


def _check_free(grid: Grid, cells: list[Cell]) -> None:
    for cell in cells:
        if cell in grid:
            raise IllegalMove(
                "occupied", gettext_noop("{cell} already holds a {number}."), cell=cell, number=grid[cell]
            )
        if cells.count(cell) > 1:
            raise IllegalMove("occupied", gettext_noop("Your move names {cell} twice."), cell=cell)
