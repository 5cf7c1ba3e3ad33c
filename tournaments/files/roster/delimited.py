"""From text to rows of cells."""

import csv
import re
from bisect import bisect
from collections.abc import Iterator
from contextlib import suppress
from itertools import accumulate, islice

from tournaments.files.cells import as_typed
from tournaments.files.roster.findings import Fault, Row, Unreadable
from tournaments.files.roster.limits import LONGEST_LINE, MOST_COLUMNS, MOST_FILLED_CELLS, MOST_ROWS
from tournaments.files.roster.tidying import tidy
from tournaments.files.roster.titles import Title, title_of

# The first wins a tie. A comma is last, since names hold commas too.
_SEPARATORS = "\t;|,"
_SAMPLE = 200
_MOST_LINES_IN_A_ROW = 100


def rows_in(text: str) -> list[Row]:
    """Numbered as a spreadsheet shows them: a cell with line breaks stays in one row."""
    text = text.replace("\r\n", "\n").replace("\r", "\n").rstrip("\n\x00\x1a" + _SEPARATORS)
    if text.count("\n") >= MOST_ROWS:
        raise Unreadable(Fault.TOO_LONG)
    lines = [f"{line}\n" for line in text.split("\n")]
    if max(map(len, lines)) > LONGEST_LINE:
        raise Unreadable(Fault.TOO_LONG)
    if declared := re.fullmatch(r'"?sep=([^"\w\n])"?[;,\s]*', lines[0], re.IGNORECASE):
        return list(_rows(["\n", *lines[1:]], declared[1]))
    sample = lines[: bisect(list(accumulate(map(len, lines))), LONGEST_LINE)]
    ways = [*((False, separator) for separator in _SEPARATORS), (True, "\t")]
    best = max(ways, key=lambda way: sum(map(_sense, islice(_rows_by(sample, *way), _SAMPLE))))
    return list(_rows_by(lines, *best))


def _rows_by(lines: list[str], is_aligned: bool, separator: str) -> Iterator[Row]:
    """Columns that are aligned with spaces are read as if by tabs."""
    return _rows([re.sub(" {2,}", "\t", line) for line in lines] if is_aligned else lines, separator)


def _sense(row: Row) -> int:
    """How many titles and addresses came out in a cell of their own."""
    return sum(_is_title(cell) or _tidy_addresses(cell) for cell in row.cells)


def _is_title(cell: str) -> bool:
    return title_of(cell) not in (None, Title.OTHER) and not re.search("[;|,]", cell)


def _tidy_addresses(cell: str) -> int:
    if "@" not in cell or re.search("[;|]", cell.strip(";")):
        return 0
    if cell.rstrip(",;").endswith(">"):
        return cell.count("<")
    return int(cell.count("@") == 1 and not re.search("[, ]", cell))


def _rows(lines: list[str], separator: str) -> Iterator[Row]:
    start = number = filled = 0
    while start < len(lines):
        cells, used = _record(lines, start, separator)
        start, number = start + used, number + 1
        if len(cells) > MOST_COLUMNS and not any("@" in cell for cell in cells[MOST_COLUMNS:]):
            cells = cells[:MOST_COLUMNS]
        filled += len(cells) - cells.count("")
        if len(cells) > MOST_ROWS or filled > MOST_FILLED_CELLS:
            raise Unreadable(Fault.TOO_LONG)
        tidied = tuple(tidy(as_typed(cell)) if cell else "" for cell in cells)
        if any(tidied):
            yield Row(number, tidied)


def _record(lines: list[str], start: int, separator: str) -> tuple[list[str], int]:
    """The cells that start at this line, and how many lines they take."""
    rest = (lines[index] for index in range(start, min(start + _MOST_LINES_IN_A_ROW, len(lines))))
    reader = csv.reader(rest, delimiter=separator, skipinitialspace=True, strict=True)
    with suppress(csv.Error):
        cells = next(reader)
        if '"' not in lines[start] or not any(_is_between_dittos(cell, separator) for cell in cells):
            return cells, reader.line_num
    # Typed by hand. A stray quote must not swallow the rows below it.
    escaped = re.escape(separator)
    pieces = re.findall(rf'"(?!{escaped})[^"]*"|[^"{escaped}]+|.', lines[start])
    return "".join("\n" if piece == separator else piece for piece in pieces).split("\n"), 1


def _is_between_dittos(cell: str, separator: str) -> bool:
    """Return whether the quotes around `cell` were cells of their own, as in `";Grete;"`."""
    edges = {cell[:1], cell[-1:]}
    return separator in edges and edges <= {separator, "\n"} and any(map(str.isalpha, cell))
