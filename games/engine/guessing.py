"""The legal move that someone probably meant. It never looks at a score, so it gives no advice."""

from collections import Counter
from collections.abc import Iterable
from itertools import permutations

from games.engine.cells import Cell, column_name
from games.engine.notation import LONGEST_MOVE, tidy
from games.engine.pieces import Laid, Move
from games.engine.position import SeatView
from games.engine.refusals import IllegalMove
from games.engine.typed.reading import parts_in
from games.engine.typed.tokens import Part

# One slip of either kind is mended, and two are not.
_SMALL_SLIP, _LARGE_SLIP = 2, 3
_KEYBOARD = "QWERTYUIOP ASDFGHJKL ZXCVBNM TZU YX"


def likely_move(view: SeatView, guess: Move | None, typed: str = "") -> Move | None:
    """The guess if it is legal, or else the one legal move that is a single slip away. None if none stands out.

    Without a guess, it is the one legal move that fits what was typed, such as a card and a cell with no way.
    """
    if guess is None:
        return _completed(view, tidy(typed[:LONGEST_MOVE]))
    try:
        view.rules.check(view.grid, view.hand, guess)
    except IllegalMove:
        return _mended(view, guess)
    return guess


def _mended(view: SeatView, guess: Move) -> Move | None:
    pieces = view.rules.split(guess)
    moves = (move for move in view.legal_moves() if len(move) == len(guess))
    distances = {move: _distance(pieces, view.rules.split(move)) for move in moves}
    least = min([_LARGE_SLIP, *distances.values()])
    return _only(move for move, distance in distances.items() if distance == least)


def _completed(view: SeatView, typed: str) -> Move | None:
    parts = parts_in(typed)
    cells = [token.cell for token in parts if token.part is Part.CELL]
    numbers = [token.number for token in parts if token.part is Part.NUMBER]
    if not cells or len(parts) < 2:
        return None
    cells += [cells[0].moved(token.step) for token in parts if any(token.step)]
    fitting = [
        move
        for move in view.legal_moves()
        if set(cells) <= dict(move).keys() and Counter(numbers) <= Counter(number for _, number in move)
    ]
    in_order = [move for move in fitting if numbers and (cells[0], numbers[0]) in move]
    return _only(in_order or fitting)


def _only(moves: Iterable[Move]) -> Move | None:
    found = list(moves)
    return found[0] if len(found) == 1 else None


def _distance(typed: tuple[Laid, ...], legal: tuple[Laid, ...]) -> int:
    return min(
        sum(min(_slips(one, other), _slips(one, other[::-1])) for one, other in zip(typed, order, strict=True))
        for order in permutations(legal)
    )


def _slips(typed: Laid, legal: Laid) -> int:
    """Compares what is typed of a piece: its numbers, its first cell and its way."""
    given, wanted = [number for _, number in typed], [number for _, number in legal]
    if given != wanted and given == wanted[::-1]:
        cost = _SMALL_SLIP
    else:
        cost = sum(_cost(a != b, abs(a - b) == 1) for a, b in zip(given, wanted, strict=True))
    return cost + _cell_slips(typed[0].cell, legal[0].cell) + _cost(_way(typed) != _way(legal), is_small=True)


def _cell_slips(typed: Cell, legal: Cell) -> int:
    keys = column_name(typed.column) + column_name(legal.column)
    is_near = abs(typed.column - legal.column) == 1 or keys in _KEYBOARD or keys[::-1] in _KEYBOARD
    is_near_row = abs(typed.row - legal.row) in (1, 10) or str(typed.row) == str(legal.row)[::-1]
    return _cost(typed.column != legal.column, is_near) + _cost(typed.row != legal.row, is_near_row)


def _way(laid: Laid) -> tuple[int, int]:
    return laid[-1].cell.column - laid[0].cell.column, laid[-1].cell.row - laid[0].cell.row


def _cost(differs: bool, is_small: bool) -> int:
    return differs * (_SMALL_SLIP if is_small else _LARGE_SLIP)
