"""From a list's rows to people."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from tournaments.files.roster.columns import Columns
from tournaments.files.roster.findings import Fault, Person, Problem, Row, Table
from tournaments.files.roster.limits import LONGEST_NAME
from tournaments.files.roster.mailboxes import Mailbox, is_address, mailboxes_in, spoken_name
from tournaments.files.roster.names import (
    find_name_in_address,
    is_caption,
    is_doubtful_name,
    is_free_text,
    is_group_name,
    is_majority,
    is_possible_couple,
    sample_rows,
)
from tournaments.files.roster.titles import has_last_name_first, mentions_partner

Finding = Person | Problem

_SAYS_NONE = re.compile(
    r"[\W_]*+(?:(?:has |hat |har )?(?:no|none|keine?|ohne|nein|ingen|ikke|uten|nei)(?: (?:e-?)?(?:mail|post))?"
    r"(?:[ -]?add?resse?)?|n/?a|k\. ?a|x|0|null|unknown|unbekannt|nicht vorhanden|ukjent|mangler)?[\W_]*+",
    re.IGNORECASE,
)


def read_table(table: Table, columns: Columns) -> Iterator[Finding]:
    if not (columns.names or columns.addresses):
        yield Problem(Fault.UNREAD_LIST, table.rows[0].text, table.first_row_number)
        return
    if columns.is_ambiguous:
        labels = " + ".join(column.label for column in table.get_columns(columns.names))
        yield Problem(Fault.AMBIGUOUS_COLUMN, labels or "–", table.first_row_number)
    rows = [_insert_name_comma(row, table, columns) for row in table.rows]
    sample = sample_rows(rows)
    # A row of an address book may lack a part of the name.
    expects_full_names = not columns.spare_names and (
        len(columns.names) > 1 or not is_majority([" " not in _name(row, columns) for row in sample])
    )
    expects_comma = len(sample) > 1 and is_majority(
        [any("," in cell for cell in _get_name_cells(row, columns)) for row in sample]
    )
    heading_numbers = _find_headings(rows, columns, expects_full_names=expects_full_names)
    for row in rows:
        # Forms are often numbered further down than they are filled in. A name merged over rows is one person.
        if not any(map(str.isalpha, row.text)) or (columns.names and set(columns.names) <= set(row.inherited_columns)):
            continue
        if row.number in heading_numbers:
            yield Problem(Fault.HEADING, row.text, row.number)
            continue
        couples = _find_couples(row, columns, expects_comma=expects_comma)
        for finding in read_row(row, columns):
            yield from _check_name(finding, row, couples, expects_full_name=expects_full_names)
    yield from _find_partners(table, columns)


def _get_name_cells(row: Row, columns: Columns) -> list[str]:
    return [row.at(column) for column in columns.names or columns.addresses]


def _find_couples(row: Row, columns: Columns, *, expects_comma: bool) -> dict[str, str]:
    """Return the texts of `row` that may be two people's names, by the name that each is read as."""
    texts = (text.strip(" ,") for cell in _get_name_cells(row, columns) for text in re.split('[;<>"]', cell))
    return {
        spoken_name(text): text
        for text in texts
        if "," in text and "@" not in text and is_possible_couple(text, expects_comma=expects_comma)
    }


def _find_partners(table: Table, columns: Columns) -> Iterator[Problem]:
    """Yield a problem for each person in a column such as "Spouse" who has no row of their own."""
    partner_columns = [
        column
        for column in table.filled_columns
        if column not in columns.names and mentions_partner(table.get_title(column))
    ]
    if not partner_columns:
        return
    listed_names = {_name(row, columns) for row in table.rows}
    for row in table.rows:
        cells = map(row.at, partner_columns)
        name = " ".join(cell for cell in cells if is_free_text(cell) and not _SAYS_NONE.fullmatch(cell))
        if name and spoken_name(name) not in listed_names:
            yield Problem(Fault.UNREAD_PARTNER, name, row.number)


def _find_headings(rows: Sequence[Row], columns: Columns, *, expects_full_names: bool) -> set[int]:
    """Return the numbers of the rows that have a single cell, and differ from a member without an address."""
    sample = sample_rows(rows)
    has_plain_rows = not is_majority([_is_highlighted(row, columns) for row in sample])
    has_capitals_only = is_majority([_name(row, columns).isupper() for row in sample])
    is_spaced = is_majority([lower.number > upper.number + 1 for upper, lower in pairwise(rows)])
    other_columns = set(range(len(sample[0].cells))) - {*columns.names, *columns.addresses}
    has_required_column = len(sample) > 2 and any(all(row.at(each) for row in sample) for each in other_columns)
    candidates = [(index, row) for index, row in enumerate(rows) if row.is_single_cell and not row.has_address]
    numbers = set()
    for index, row in candidates:
        follows_gap = not is_spaced and index > 0 and rows[index - 1].number < row.number - 1
        precedes_members = index + 1 < len(rows) and rows[index + 1].has_address
        if (
            row.is_heading
            or is_group_name(row.text)
            or (has_plain_rows and _is_highlighted(row, columns))
            or (precedes_members and (follows_gap or has_required_column))
            or (expects_full_names and " " not in row.text)
            or (row.text.isupper() and not has_capitals_only)
        ):
            numbers.add(row.number)
    # In a list that headings divide, the first part has one too.
    is_divided = any(upper.number in numbers and lower.has_address for upper, lower in pairwise(rows))
    if is_divided and rows[0].is_single_cell and not rows[0].has_address and rows[1].has_address:
        numbers.add(rows[0].number)
    return numbers | _find_further_headings(rows, columns, numbers)


def _find_further_headings(rows: Sequence[Row], columns: Columns, heading_numbers: set[int]) -> set[int]:
    """Return the numbers of the single cells that start a section as those in `heading_numbers` do.

    That is so only where most single cells above an address are known headings. A row is a member's if it would
    end a section shorter than any other, or has a word of another member's name.
    """
    starts = [
        index
        for index, (row, below) in enumerate(pairwise(rows))
        if row.is_single_cell and not row.has_address and below.has_address
    ]
    known = [index for index in starts if rows[index].number in heading_numbers]
    if len(known) < 2 or len(known) <= len(starts) / 2:
        return set()
    min_length = min(end - start for start, end in pairwise(known))
    name_words = {word for row in rows if row.has_address for word in _name(row, columns).split()}
    return {
        rows[index].number
        for previous, index in pairwise([-1, *starts])
        if index - previous >= min_length
        and rows[index - 1].number not in heading_numbers
        and name_words.isdisjoint(_name(rows[index], columns).split())
    }


def _check_name(finding: Finding, row: Row, couples: dict[str, str], *, expects_full_name: bool) -> Iterator[Finding]:
    """Yield `finding`, or a problem in its place if it is a heading, or beside it if its name may be misread."""
    if isinstance(finding, Problem):
        is_heading = finding.offer and finding.text[0].isalnum() and is_group_name(finding.text)
        yield Problem(Fault.HEADING, finding.text, row.number) if is_heading else finding
        if finding.offer and not is_heading and (finding.text in couples or is_doubtful_name(finding.text)):
            yield Problem(Fault.DOUBTFUL_NAME, couples.get(finding.text, finding.text), row.number)
        return
    name, first_word = finding.name, finding.name.partition(" ")[0]
    # "Kreis" may be a group or a last name. In "Ada Kreis, ada@" the address shows which.
    may_be_group = is_group_name(name) and find_name_in_address(first_word, row) is None
    if is_group_name(first_word) or (may_be_group and name.count(" ") > 1):
        yield Problem(Fault.HEADING, name, row.number)
        return
    yield finding
    is_half = expects_full_name and name == first_word
    if name and (may_be_group or is_half or name in couples or is_doubtful_name(name)):
        yield Problem(Fault.DOUBTFUL_NAME, couples.get(name, name), row.number)


def _is_highlighted(row: Row, columns: Columns) -> bool:
    return any(column in row.highlighted_columns for column in columns.names)


def _insert_name_comma(row: Row, table: Table, columns: Columns) -> Row:
    """Under a title such as "Name Vorname", return `row` with "Berg Ada" as "Berg, Ada"."""
    if len(columns.names) != 1 or not has_last_name_first(table.get_title(column := columns.names[0])):
        return row
    last_name, _space, first_name = row.at(column).rpartition(" ")
    if not last_name or "," in last_name or (row.is_single_cell and (is_group_name(row.text) or is_caption(row.text))):
        return row
    if find_name_in_address(last_name, row) == 0 and find_name_in_address(first_name, row):
        return row
    return replace(row, cells=(*row.cells[:column], f"{last_name}, {first_name}", *row.cells[column + 1 :]))


def read_row(row: Row, columns: Columns) -> Iterator[Finding]:
    name = _name(row, columns)
    boxes = _mailboxes(row, columns)
    if not boxes:
        yield _without_address(row, columns, name)
        return
    is_taken = False
    # A named column is surer than the words around an address, unless those name several people.
    is_list = sum(bool(each.name) for each in boxes) > 1
    for box in boxes:
        if not is_address(box.address):
            yield Problem(Fault.BAD_ADDRESS, box.address, row.number)
        elif not is_taken:
            is_taken = True
            yield Person((box.name or name) if is_list else (name or box.name), box.address, row.number)
        elif not name or is_list:
            yield Person(box.name, box.address, row.number)


def _without_address(row: Row, columns: Columns, name: str) -> Problem:
    for typed in map(row.at, columns.addresses):
        if typed not in (name, row.text) and not _SAYS_NONE.fullmatch(typed):
            return Problem(Fault.BAD_ADDRESS, typed, row.number)
    # A caption fills one cell, or two with its value. A longer row is a member's, however odd the name.
    is_record = any(map(str.isalpha, name)) and sum(map(bool, row.cells)) > 2
    offer = Person(name, "", row.number) if is_record or not is_caption(name) else None
    return Problem(Fault.NO_ADDRESS, name or row.text, row.number, offer=offer)


def _name(row: Row, columns: Columns) -> str:
    parts = [cell for cell in map(row.at, columns.names) if cell and "@" not in cell]
    if len(parts) < min(2, len(columns.names) or 1):
        spares = (cell for cell in map(row.at, columns.spare_names) if cell and "@" not in cell)
        parts = next(([spare] for spare in spares if all(part in spare for part in parts)), parts)
    return spoken_name(parts[0]) if len(parts) == 1 else " ".join(parts)[:LONGEST_NAME].strip()


def _mailboxes(row: Row, columns: Columns) -> list[Mailbox]:
    if not columns.names:
        return [box for column in columns.addresses for box in _in_cell(row.at(column))]
    found: list[Mailbox] = []
    # An address in any other column may be someone else's, as in "recommended by".
    for column in (*columns.addresses, *columns.names):
        boxes = _in_cell(row.at(column))
        if column not in columns.addresses:
            # Other forms are a note, as in "Questions: address", or a row whose cells are in other columns.
            is_note = ":" in row.at(column).replace("mailto:", "")
            boxes = [
                box for box in boxes if not is_note and (not is_caption(box.name) if box.name else row.is_single_cell)
            ]
        found += [box for box in boxes if not found or box.address != found[-1].address]
        if any(is_address(box.address) for box in boxes):
            break
    return found


def _in_cell(cell: str) -> list[Mailbox]:
    """`mary ann@example.org` is a slip of the finger, and must not invite `ann@example.org`."""
    boxes = mailboxes_in(cell)
    if len(boxes) == 1 and cell.count(" ") == 1 and not any(sign in cell for sign in "<(,;:"):
        name = boxes[0].name
        if name.islower() or "." in name:
            return [Mailbox("", cell)]
    return boxes
