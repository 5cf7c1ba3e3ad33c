"""From an XLSX file to its sheets."""

import re
import warnings
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from io import BytesIO
from itertools import count
from typing import Any
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

lazy from defusedxml.ElementTree import iterparse  # type: ignore[import-untyped]
lazy from openpyxl import load_workbook
lazy from openpyxl.packaging.relationship import get_dependents, get_rels_path
lazy from openpyxl.utils.cell import coordinate_to_tuple, range_boundaries

from tournaments.files.roster.findings import Fault, Row, Sheet, Unreadable
from tournaments.files.roster.limits import LARGEST_UNPACKED, MEGABYTE, MOST_COLUMNS, MOST_FILLED_CELLS, MOST_ROWS
from tournaments.files.roster.tidying import tidy

# Empty rows count here: a row's number alone makes the reader step through all before it.
_MOST_STEPS = 10 * MOST_ROWS
_MOST_PARTS = 1_000
# Time and memory go by XML elements, of which a few bytes make one. Those outside the cells cost ten times as much.
_MOST_ELEMENTS = 500_000
_COST_OUTSIDE_CELLS = 10


@dataclass
class _Markup:
    """What openpyxl does not give in read-only mode. Rows and columns count from 1."""

    links: dict[tuple[int, int], str] = field(default_factory=dict)
    """The mailto links by row and column."""
    merged_ranges: list[tuple[int, int, int, int]] = field(default_factory=list)
    """Each as left, top, right and bottom."""


def sheets_in(data: bytes) -> list[Sheet]:
    try:
        with ZipFile(BytesIO(data)) as archive, warnings.catch_warnings(action="ignore"):
            _check(archive)
            # Read-only, since otherwise one merged range can make openpyxl build billions of cells.
            book = load_workbook(BytesIO(data), read_only=True, data_only=True, keep_links=False)
            # Many sheets can name one part, which would then be unpacked for each.
            parts = {sheet._worksheet_path: sheet for sheet in book.worksheets}  # type: ignore[attr-defined]
            steps, merge_steps = count(), count()
            sheets = []
            for part, sheet in parts.items():
                markup = _read_markup(archive, part)
                rows = _fill_merged_cells(list(_rows(sheet, markup.links, steps)), markup, merge_steps)
                sheets.append(Sheet(tidy(sheet.title), rows, sheet.sheet_state != "visible"))
            return sheets
    except Unreadable:
        raise
    except Exception as error:
        # A damaged file can fail anywhere in zipfile, the XML parser or openpyxl, with an error of any kind.
        raise Unreadable(Fault.DAMAGED) from error


def _check(archive: ZipFile) -> None:
    names = archive.namelist()
    if "content.xml" in names:
        raise Unreadable(Fault.OPEN_DOCUMENT)
    if not any(name.startswith("xl/") and name.endswith(".xml") for name in names) or "xl/workbook.bin" in names:
        raise Unreadable(Fault.OTHER_FORMAT)
    if len(names) > _MOST_PARTS or sum(part.file_size for part in archive.infolist()) > LARGEST_UNPACKED:
        raise Unreadable(Fault.TOO_LARGE)
    elements = 0
    for part in archive.infolist():
        if part.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            raise Unreadable(Fault.DAMAGED)
        # A part can lie about its size. Read in pieces, it fails its checksum before it fills the memory.
        with archive.open(part) as stream:
            while piece := stream.read(MEGABYTE):
                elements += _cost_of_an_element(part.filename) * (piece.count(b"<") - piece.count(b"</"))
                if elements > _MOST_ELEMENTS:
                    raise Unreadable(Fault.TOO_LARGE)


def _cost_of_an_element(name: str) -> int:
    """A picture's bytes count a little too, since a workbook may name any part as a sheet."""
    is_plain = re.fullmatch(r"xl/(worksheets/[^/]+|sharedStrings\.xml|calcChain\.xml|media/.*)", name)
    return 1 if is_plain else _COST_OUTSIDE_CELLS


def _rows(sheet: Any, links: dict[tuple[int, int], str], steps: Iterator[int]) -> Iterator[Row]:
    # Some programs state the sheet's size wrongly.
    sheet.reset_dimensions()
    linked_rows = {row for row, _column in links}
    for number, row in enumerate(sheet.iter_rows(), 1):
        # A row is padded up to its last cell, so a wide one counts as several.
        if any(next(steps) > _MOST_STEPS for _index in range(0, len(row) + 1, MOST_COLUMNS)):
            raise Unreadable(Fault.TOO_LONG)
        values = [cell.value for cell in row]
        if any("@" in str(value) for value in values[MOST_COLUMNS:] if value):
            raise Unreadable(Fault.TOO_WIDE)
        values = values[:MOST_COLUMNS]
        if values.count(None) == len(values) and number not in linked_rows:
            continue
        cells = ["" if value is None else tidy(str(value).replace("_x000D_", " ")) for value in values]
        if number in linked_rows:
            cells += [""] * (MOST_COLUMNS - len(cells))
            cells = [_with_link(cell, links.get((number, column))) for column, cell in enumerate(cells, 1)]
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            bold_columns = (index for index, cell in enumerate(row[: len(cells)]) if cell.value and cell.font.b)
            yield Row(number, tuple(cells), tuple(bold_columns))


def _fill_merged_cells(rows: list[Row], markup: _Markup, steps: Iterator[int]) -> list[Row]:
    """Return `rows`, with the value of each merged range repeated in the rows below its first. Empty rows stay out."""
    numbers = [row.number for row in rows]
    for left, top, right, bottom in markup.merged_ranges:
        start, column = bisect_right(numbers, top), left - 1
        if not start or numbers[start - 1] != top or not (value := rows[start - 1].at(column)):
            continue
        if right > left:
            highlighted_columns = tuple({*rows[start - 1].highlighted_columns, column})
            rows[start - 1] = replace(rows[start - 1], highlighted_columns=highlighted_columns)
        for index in range(start, bisect_right(numbers, bottom)):
            if next(steps) > MOST_FILLED_CELLS:
                raise Unreadable(Fault.TOO_LONG)
            row = rows[index]
            if not row.at(column):
                cells = (*row.cells[:column], *[""] * (column - len(row.cells)), value, *row.cells[column + 1 :])
                rows[index] = replace(row, cells=cells, inherited_columns=(*row.inherited_columns, column))
    return rows


def _with_link(shown: str, target: str | None) -> str:
    """An address that is shown wins: Excel keeps the old link when someone types over it."""
    return shown if target is None or "@" in shown else f"{shown} <{tidy(target)}>".strip()


def _read_markup(archive: ZipFile, part: str) -> _Markup:
    path = get_rels_path(part)  # type: ignore[no-untyped-call]
    relations = get_dependents(archive, path) if path in archive.namelist() else []
    targets = {relation.Id: relation.Target for relation in relations}
    markup = _Markup()
    with archive.open(part) as stream:
        for _event, element in iterparse(stream):
            tag, target = element.tag.rpartition("}")[2], ""
            if tag == "hyperlink":
                target = next((targets.get(value, "") for key, value in element.items() if key.endswith("}id")), "")
            elif tag == "c" and (found := re.match(r'HYPERLINK\("([^"]*)"', element.findtext("{*}f") or "", re.I)):
                target = found[1]
            elif tag == "mergeCell":
                left, top, right, bottom = range_boundaries(element.get("ref"))
                markup.merged_ranges.append((left or 1, top or 1, right or 1, bottom or 1))
            elif tag == "row":
                element.clear()
            cell = element.get("ref") or element.get("r")
            if cell and target.lower().startswith("mailto:") and "@" in target:
                markup.links[coordinate_to_tuple(cell.partition(":")[0])] = target
    return markup
