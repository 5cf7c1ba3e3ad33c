"""A player's score sheet: the columns 10, 11 and 12, filled from the top. Both games share this."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from games.engine.grid import SCORING_SUMS


def row_bonus(index: int) -> int:
    """What the row with this index, counted from 0, earns when all its boxes are filled."""
    return min(3 + index // 4, 6)


@dataclass(frozen=True)
class Row:
    boxes: tuple[int | None, ...]
    bonus: int
    crossed: bool

    @property
    def is_full(self) -> bool:
        return None not in self.boxes

    @property
    def total(self) -> int:
        points = sum(box or 0 for box in self.boxes) + (self.bonus if self.is_full else 0)
        return points * 2 if self.crossed else points


@dataclass(frozen=True)
class Sheet:
    columns: tuple[tuple[int, ...], ...] = ((), (), ())
    crosses: int = 0
    super_bonus: int = 0

    def row(self, index: int) -> Row:
        boxes = tuple(column[index] if index < len(column) else None for column in self.columns)
        return Row(boxes, row_bonus(index), crossed=index < self.crosses)

    @property
    def rows(self) -> list[Row]:
        """The rows that hold a score or a cross."""
        return [self.row(index) for index in range(max(self.crosses, *map(len, self.columns)))]

    @cached_property
    def total(self) -> int:
        return sum(row.total for row in self.rows) + self.super_bonus

    def scored(self, sums: Sequence[int], points: Mapping[int, int], crosses: int = 0, super_bonus: int = 0) -> Sheet:
        """The sheet after one move. Equal sums share one box."""
        if not (sums or crosses or super_bonus):
            return self
        columns = tuple(
            (*column, points[heading] * sums.count(heading)) if heading in sums else column
            for heading, column in zip(SCORING_SUMS, self.columns, strict=True)
        )
        return Sheet(columns, self.crosses + crosses, self.super_bonus + super_bonus)
