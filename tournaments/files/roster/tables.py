"""Splits a sheet into its lists, which may stand below or beside each other."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby, pairwise, takewhile, zip_longest

from tournaments.files.roster.findings import Fault, Row, Sheet, Table, Unreadable
from tournaments.files.roster.limits import MAX_LISTS, MOST_COLUMNS
from tournaments.files.roster.names import (
    count_address_matches,
    has_full_names,
    has_person_names,
    is_group_name,
    sample_rows,
)
from tournaments.files.roster.titles import (
    ADDRESS_TITLES,
    NAME_TITLES,
    Title,
    extract_letters,
    mentions_relative,
    title_of,
)

# Above a header, a few addresses are the secretary's. More are members, whom sorting moved up there.
_MAX_TITLE_ADDRESSES = 2
_FIELD_TITLES = (NAME_TITLES | ADDRESS_TITLES | {Title.MIDDLE_NAME}) - {Title.PERSON}


def split_sheet(sheet: Sheet) -> Iterator[Table]:
    for section in _split_at_headers(sheet.name, sheet.rows):
        starts = _find_list_starts(section)
        if len(starts) == 1:
            yield from _split_at_moved_addresses(section)
            continue
        rows = [section.header, *section.rows] if section.header else section.rows
        for start, end in pairwise([*starts, MOST_COLUMNS]):
            cropped = [
                replace(row, cells=("",) * start + row.cells[start:end]) for row in rows if any(row.cells[start:end])
            ]
            yield from _split_at_headers(sheet.name, cropped)


def _split_at_headers(sheet_name: str, rows: Sequence[Row]) -> Iterator[Table]:
    """Yield a table for each header. One that is repeated, as on each page of a printout, continues its table."""
    starts = _find_headers(rows)
    if not starts:
        first = next((index for index, row in enumerate(rows) if row.has_address or not row.is_single_cell), len(rows))
        # A title such as "Members" needs no mention. Any other line above the list might be someone without an address.
        titles = [replace(row, is_heading=True) for row in rows[:first] if not is_group_name(row.text)]
        if rows[first:]:
            yield Table(sheet_name, None, [*titles, *rows[first:]])
        return
    sections: list[tuple[Row | None, list[Row]]] = []
    above = rows[: starts[0]]
    if sum(row.has_address for row in above) > _MAX_TITLE_ADDRESSES:
        header = rows[starts[0]]
        has_same_layout = all(title_of(header.at(each)) in ADDRESS_TITLES for each in _find_address_columns(above))
        sections += [
            (header if has_same_layout else None, list(each.rows)) for each in _split_at_headers(sheet_name, above)
        ]
    for start, end in pairwise([*starts, len(rows)]):
        header = _merge_headers(rows[start - 1], rows[start]) if start else rows[start]
        body = list(rows[start + 1 : end])
        if body and end < len(rows) and body[-1].is_single_cell and body[-1].number == rows[end].number - 1:
            body[-1] = replace(body[-1], is_heading=True)
        if sections and (previous := sections[-1][0]) and previous.cells == header.cells:
            sections[-1][1].extend(body)
        elif body:
            sections.append((header, body))
    if len(sections) > MAX_LISTS:
        raise Unreadable(Fault.TOO_MANY_LISTS)
    yield from (Table(sheet_name, header, _rejoin_names(header, body) if header else body) for header, body in sections)


def _find_headers(rows: Sequence[Row]) -> list[int]:
    """Return the indexes of the rows that start a section."""
    indexes: list[int] = []
    address_columns: set[int] = set()
    width = 0
    for index, row in enumerate(rows):
        filled = [column for column, cell in enumerate(row.cells) if cell]
        # A header to the right of everything above it starts a list beside the current one, which continues.
        is_beside = bool(address_columns) and filled[0] >= width
        if not is_beside and _is_header(row, address_columns):
            indexes.append(index)
            width = 0
        elif row.has_address:
            address_columns |= _find_address_columns([row])
        width = max(width, filled[-1] + 1)
    # "Name: Oslo Zatre" above a full header belongs to the title.
    full = next((index for index in indexes if _count_field_titles(rows[index]) > 1), None)
    if full and sum(row.has_address for row in rows[:full]) <= _MAX_TITLE_ADDRESSES:
        return [index for index in indexes if index >= full]
    return indexes


def _is_header(row: Row, address_columns: set[int]) -> bool:
    """Once there are `address_columns` above, one title is too little: "e-mail" may be a member's remark."""
    if row.has_address and address_columns:
        return False
    titles = {column: title_of(cell) for column, cell in enumerate(row.cells) if cell}
    kinds = set(titles.values())
    if row.has_address:
        # Beside the titles stands a note, such as the secretary's address.
        return Title.ADDRESS in kinds and bool(kinds & (NAME_TITLES - {Title.PERSON}))
    if Title.OTHER_ADDRESS in kinds and mentions_relative(row.text) and not address_columns:
        return True
    if not address_columns:
        if kinds & (NAME_TITLES | ADDRESS_TITLES) == {Title.PERSON}:
            # In "Willi Alt, member" it is a status.
            return titles[min(titles)] is not None or Title.OTHER in kinds
        return bool(kinds & (NAME_TITLES | {Title.ADDRESS})) or (Title.OTHER_ADDRESS in kinds and Title.OTHER in kinds)
    field_count = _count_field_titles(row)
    return (
        field_count > 1
        or (field_count == 1 and None not in kinds)
        or any(titles.get(column) == Title.ADDRESS for column in address_columns)
        or (Title.OTHER in kinds and Title.PERSON in kinds and titles[min(titles)] is not None)
        or (Title.ADDRESS in kinds and sum(title is not None for title in titles.values()) > len(titles) / 2)
    )


def _count_field_titles(row: Row) -> int:
    return sum(title_of(cell) in _FIELD_TITLES for cell in row.cells)


def _find_address_columns(rows: Sequence[Row]) -> set[int]:
    return {column for row in rows for column, cell in enumerate(row.cells) if "@" in cell}


def _merge_headers(upper: Row, lower: Row) -> Row:
    """Return `lower`, completed from the upper row of a header of two, such as "Child | Parent" above two "Name"."""
    if upper.number != lower.number - 1 or upper.has_address or not any(map(title_of, upper.cells[1:])):
        return lower
    cells, group = [], ""
    for upper_cell, cell in zip_longest(upper.cells, lower.cells, fillvalue=""):
        group = upper_cell or group
        if cell and cell != group and mentions_relative(group):
            cells.append(f"{cell} ({group})")
        else:
            cells.append(cell or (upper_cell if title_of(upper_cell) in _FIELD_TITLES else ""))
    return replace(lower, cells=tuple(cells))


def _rejoin_names(header: Row, rows: Sequence[Row]) -> Sequence[Row]:
    """`Last, First` without quotes, in a file with commas, pushes the address one column to the right."""
    titles = [title_of(cell) for cell in header.cells]
    if Title.NAME not in titles or Title.ADDRESS not in titles[titles.index(Title.NAME) :]:
        return rows
    name, address = titles.index(Title.NAME), titles.index(Title.ADDRESS)

    def rejoin_name(row: Row) -> Row:
        if len(row.cells) != len(titles) + 1 or "@" in row.at(address) or "@" not in row.at(address + 1):
            return row
        if not (row.at(name) and row.at(name + 1)) or (" " in row.at(name) and " " in row.at(name + 1)):
            return row
        return Row(row.number, (*row.cells[:name], ", ".join(row.cells[name : name + 2]), *row.cells[name + 2 :]))

    return [rejoin_name(row) for row in rows]


def _find_list_starts(section: Table) -> list[int]:
    """Return the first column of each list. A list beside another has names and addresses of its own."""
    titles = {column: _find_title(section, column) for column in section.filled_columns}
    addresses = _find_address_columns(section.rows) | {
        each for each in titles if title_of(titles[each]) == Title.ADDRESS
    }
    if len(addresses) < 2 and len(titles) > max(titles, default=-1):
        return [0]
    names = [each for each in titles if each not in addresses and _is_name_column(section, each, titles[each])]
    addresses &= titles.keys()
    starts = [0]
    while own_names := [column for column in names if column >= starts[-1]]:
        first_name = own_names[0]
        first_address = min((column for column in addresses if column >= starts[-1]), default=MOST_COLUMNS)
        end = max(first_name, first_address)
        next_address = min((column for column in addresses if column > end), default=None)
        for name in (column for column in own_names if column > end):
            address = min((each for each in addresses if each > name), default=None)
            address = next_address if first_address < first_name else address
            start = min(name, address or name)
            gaps = [each for each in range(end + 1, start) if each not in titles and not section.get_title(each)]
            is_same_name = extract_letters(titles[name]) == extract_letters(titles[first_name])
            is_same_kind = bool(title_of(titles[name])) == bool(title_of(titles[first_name]))
            if address is None:
                is_list = bool(gaps and titles[name] and is_same_name)
            else:
                is_same_address = extract_letters(titles[address]) == extract_letters(titles[first_address])
                is_list = bool(gaps) or (is_same_address and is_same_kind)
                is_list |= is_same_name and bool(titles[name])
            if is_list:
                starts.append(gaps[-1] if gaps else start)
                break
        else:
            break
    return starts


def _find_title(section: Table, column: int) -> str:
    """Return the column's title, which stands below the section's header if its list starts further down."""
    top_cells = takewhile(lambda cell: "@" not in cell, filter(None, (row.at(column) for row in section.rows[:200])))
    titles = (cell for cell, _index in zip(top_cells, range(2), strict=False) if title_of(cell) in _FIELD_TITLES)
    header_title = section.get_title(column)
    return header_title if title_of(header_title) in _FIELD_TITLES else next(titles, header_title)


def _is_name_column(section: Table, column: int, title: str) -> bool:
    if (kind := title_of(title)) not in (None, Title.PERSON):
        return kind in NAME_TITLES
    rows = sample_rows([row for row in section.rows if row.at(column)])
    if not has_person_names(rows, column):
        return False
    return bool(kind) or has_full_names(rows, column) or count_address_matches(rows, [column, column + 1]) > 0


def _split_at_moved_addresses(section: Table) -> Iterator[Table]:
    """Start a table without a header where, below an empty row, the addresses continue in other columns."""
    header, rows = section.header, list[Row]()
    known = {each for each in section.filled_columns if title_of(section.get_title(each)) in ADDRESS_TITLES}
    for _offset, group in groupby(enumerate(section.rows), key=lambda pair: pair[1].number - pair[0]):
        block = [row for _index, row in group]
        columns = _find_address_columns(block)
        if rows and columns and known and columns.isdisjoint(known) and not all(row.is_single_cell for row in block):
            yield Table(section.sheet, header, rows)
            header, rows, known = None, [], set()
        rows += block
        known |= columns
    yield Table(section.sheet, header, rows)
