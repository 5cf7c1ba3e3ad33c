"""Ditto marks, which stand for the cell above."""

import re
from dataclasses import replace

from tournaments.files.roster.findings import Row, Table
from tournaments.files.roster.limits import LONGEST_ADDRESS

_DITTO_MARK = re.compile(
    r"""[-–—_ ]*+(?:["„“”〃″»«]++|''|,,|’’|´´)[-–—_ ]*+|[-–—]++ ?(?://|\|\|) ?[-–—]++"""
    r"|dit?to|(?i:dto\.?|(?:do|dit?to|desgl|dgl)\.|s\. ?o\.|(?:wie|siehe) oben|(?:same )?as above|som over)"
)


def expand_dittos(table: Table) -> Table:
    """Return `table` with each ditto mark replaced by the cell above, unless that may be a heading."""
    rows: list[Row] = []
    for row in table.rows:
        if rows and not rows[-1].is_single_cell and any(map(_DITTO_MARK.fullmatch, filter(None, row.cells))):
            cells = (_expand_cell(cell, rows[-1].at(column)) for column, cell in enumerate(row.cells))
            rows.append(replace(row, cells=tuple(cells)))
        else:
            rows.append(row)
    return replace(table, rows=rows)


def _expand_cell(cell: str, above: str) -> str:
    """Repeat no more than one name or address, so that ditto marks cannot multiply a file's size."""
    is_single_value = 0 < len(above) <= LONGEST_ADDRESS and above.count("@") <= 1
    return above if is_single_value and _DITTO_MARK.fullmatch(cell) else cell


def has_ditto_mark(name: str) -> bool:
    """Return whether a word of `name` may be a ditto mark. "Ditto" is a last name too, so it is never expanded."""
    # `spoken_name` removes the quote from `-"-`.
    return any(word == "--" or _DITTO_MARK.fullmatch(word.lower()) for word in name.split())
