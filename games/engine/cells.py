"""Cells and their names: columns as in a spreadsheet, with ZZ to the left of A, and rows counted from the top."""

from string import ascii_uppercase
from typing import NamedTuple

NAMED_COLUMNS = 26 + 26 * 26

Step = tuple[int, int]
RIGHT, LEFT, DOWN, UP = (1, 0), (-1, 0), (0, 1), (0, -1)
STEPS = (RIGHT, DOWN, LEFT, UP)


class Cell(NamedTuple):
    column: int
    row: int

    def __str__(self) -> str:
        return f"{column_name(self.column)}{self.row}"

    def moved(self, step: Step) -> Cell:
        return Cell(self.column + step[0], self.row + step[1])

    def neighbours(self) -> tuple[Cell, ...]:
        column, row = self
        return Cell(column + 1, row), Cell(column, row + 1), Cell(column - 1, row), Cell(column, row - 1)

    def touches(self, other: Cell) -> bool:
        return abs(self.column - other.column) + abs(self.row - other.row) == 1


def column_name(column: int) -> str:
    remaining = (column + NAMED_COLUMNS if column < 0 else column) + 1
    name = ""
    while remaining:
        remaining, letter = divmod(remaining - 1, 26)
        name = ascii_uppercase[letter] + name
    return name


def column_number(name: str) -> int:
    """A is 0. The later half of the two-letter names lies to its left, so ZZ is -1."""
    number = 0
    for letter in name.upper():
        number = number * 26 + ascii_uppercase.index(letter) + 1
    number -= 1
    return number - NAMED_COLUMNS if NAMED_COLUMNS // 2 <= number < NAMED_COLUMNS else number


def cell_named(name: str) -> Cell:
    letters = name.rstrip("0123456789")
    return Cell(column_number(letters), int(name[len(letters) :]))
