"""The board's 193 cells."""

from games.engine.cells import Cell

_DRAWING = """\
    ..o o..
 o...........o
 .o.........o.
 ..o.......o..
....o.....o....
.....o...o.....
o.....o.o.....o
 ......+......
o.....o.o.....o
.....o...o.....
....o.....o....
 ..o.......o..
 .o.........o.
 o...........o
    ..o o..
"""
_MARKS = {
    Cell(column, row): mark
    for row, line in enumerate(_DRAWING.splitlines(), 1)
    for column, mark in enumerate(line)
    if mark != " "
}

CELLS = frozenset(_MARKS)
LIGHT_CELLS = frozenset(cell for cell, mark in _MARKS.items() if mark == "o")
(CENTRE,) = (cell for cell, mark in _MARKS.items() if mark == "+")
