"""The layout as the search needs it: what lies around each free cell, brought up to date move by move."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache

from games.engine.cells import Cell
from games.engine.grid import HIGHEST_SUM, SCORING_SUMS, Grid
from games.engine.pieces import Move
from games.engine.position import Rules

ACROSS, DOWN = 256, 1
"""A cell is one integer, and these are the steps to its neighbours."""

Tally = int
"""How many tens, elevens, twelves and crosses a move makes, as four octal digits, so that tallies add up."""

CROSS = 8**3
_LINE = [8 ** SCORING_SUMS.index(total) if total in SCORING_SUMS else 0 for total in range(HIGHEST_SUM + 1)]
_NOTHING_AROUND = (0, 0, 0, 0)

Numbers = Iterable[tuple[int, int]]
"""Cells, each with the number that is laid on it."""

Shape = tuple[int, int, int, bool, bool]
"""All that decides what two numbers make on a spot: the sum in their shared line, the sums beside the first and the
second, and whether each is on a light cell. Few shapes occur, so what fits them is worked out once."""


def index_of(cell: Cell) -> int:
    return cell.column * ACROSS + cell.row


def numbers_of(move: Move) -> Numbers:
    return [(column * ACROSS + row, number) for (column, row), number in move]


def tally_of(sums: Iterable[int], crosses: int) -> Tally:
    return sum(_LINE[total] for total in sums) + crosses * CROSS


def sums_of(tally: Tally) -> list[int]:
    return [total for total in SCORING_SUMS for _ in range(tally // _LINE[total] % 8)]


def single_tally(across: int, down: int, is_light: bool) -> Tally | None:
    """For one number that brings its lines to these sums. None if it may not lie there."""
    if across > HIGHEST_SUM or down > HIGHEST_SUM:
        return None
    tally = _LINE[across] + _LINE[down]
    return tally if not is_light else tally + CROSS if tally else None


@cache
def pair_tallies(shape: Shape) -> dict[tuple[int, int], Tally]:
    """Each two numbers that score on a spot of this shape."""
    along, beside_first, beside_second, is_first_light, is_second_light = shape
    tallies = {}
    for one in range(7):
        for other in range(min(7, HIGHEST_SUM + 1 - along - one)):
            shared = along + one + other
            first = single_tally(shared, beside_first + one, is_first_light)
            second = single_tally(shared, beside_second + other, is_second_light)
            if first is not None and second is not None and (tally := first + second - _LINE[shared]):
                tallies[one, other] = tally
    return tallies


@dataclass(frozen=True, slots=True)
class Layout:
    board: frozenset[int]
    """Empty for a layout without an edge."""
    light: frozenset[int]
    can_straddle: bool
    """Whether the two cells of a spot may have a run between them: two tiles may, the halves of a card may not."""
    taken: set[int]
    around: dict[int, tuple[int, int, int, int]]
    """For each free cell that touches the layout, the sums of the runs to its left, right, top and bottom."""
    spots: dict[tuple[int, int], Shape]
    """Two free cells in one line that join the layout, by the first cell and the step towards the second."""

    @classmethod
    def of(cls, rules: Rules, grid: Grid) -> Layout:
        board, light = frozenset(map(index_of, rules.board)), frozenset(map(index_of, rules.light_cells))
        empty = cls(board, light, len(rules.pieces[0]) == 1, set(), {}, {})
        return empty.after((index_of(cell), number) for cell, number in grid.items())

    def after(self, numbers: Numbers) -> Layout:
        layout = Layout(
            self.board, self.light, self.can_straddle, self.taken.copy(), self.around.copy(), self.spots.copy()
        )
        changed = {end for cell, number in numbers for end in layout._lay(cell, number)} - layout.taken
        layout._measure_spots(changed)
        return layout

    def beyond(self, cell: int, step: int) -> int:
        """The next cell in this direction that holds no number."""
        cell += step
        while cell in self.taken:
            cell += step
        return cell

    def tally(self, move: Move) -> Tally:
        """What a legal move of one or two numbers makes."""
        (first, one), *rest = sorted(numbers_of(move))
        for second, other in rest:
            for step in (ACROSS, DOWN):
                if self.beyond(first, step) == second:
                    return pair_tallies(self.spots[first, step]).get((one, other), 0)
            return self._alone(first, one) + self._alone(second, other)
        return self._alone(first, one)

    def _alone(self, cell: int, number: int) -> Tally:
        left, right, up, down = self.around[cell]
        return _LINE[left + number + right] + _LINE[up + number + down] + CROSS * (cell in self.light)

    def _lay(self, cell: int, number: int) -> list[int]:
        """Returns the free cells at the ends of the two runs that grew."""
        around, board = self.around, self.board
        left, right, up, down = around.pop(cell, _NOTHING_AROUND)
        across, upright = left + number + right, up + number + down
        self.taken.add(cell)
        self.spots.pop((cell, ACROSS), None)
        self.spots.pop((cell, DOWN), None)
        ends = []
        for step in (ACROSS, -ACROSS, DOWN, -DOWN):
            end = self.beyond(cell, step)
            if board and end not in board:
                continue
            left, right, up, down = around.get(end, _NOTHING_AROUND)
            if step == ACROSS:
                around[end] = across, right, up, down
            elif step == -ACROSS:
                around[end] = left, across, up, down
            elif step == DOWN:
                around[end] = left, right, upright, down
            else:
                around[end] = left, right, up, upright
            ends.append(end)
        return ends

    def _measure_spots(self, cells: set[int]) -> None:
        """Renews each spot that has one of these cells."""
        around, board, light, spots, taken = self.around, self.board, self.light, self.spots, self.taken
        for step in (ACROSS, DOWN):
            for first in cells | {self.beyond(cell, -step) for cell in cells}:
                second = first + step
                while self.can_straddle and second in taken:
                    second += step
                if second in taken or (board and not (first in board and second in board)):
                    spots.pop((first, step), None)
                    continue
                left1, right1, up1, down1 = around.get(first, _NOTHING_AROUND)
                left2, right2, up2, down2 = around.get(second, _NOTHING_AROUND)
                if step == ACROSS:
                    shape = left1 + right1 + right2, up1 + down1, up2 + down2, first in light, second in light
                else:
                    shape = up1 + down1 + down2, left1 + right1, left2 + right2, first in light, second in light
                spots[first, step] = shape
