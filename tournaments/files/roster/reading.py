"""From a file to its roster."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from games.engine.decoding import decode_text
from tournaments.files.roster.choices import ColumnChoice, apply_choices
from tournaments.files.roster.columns import Columns, guess_columns
from tournaments.files.roster.delimited import rows_in
from tournaments.files.roster.dittos import expand_dittos
from tournaments.files.roster.findings import Fault, Layout, Person, Problem, Roster, Sheet, Table, Unreadable
from tournaments.files.roster.limits import LARGEST_FILE, MAX_LISTS, MOST_PEOPLE, MOST_ROWS
from tournaments.files.roster.mailboxes import mailboxes_in
from tournaments.files.roster.names import has_full_names
from tournaments.files.roster.rows import Finding, read_table
from tournaments.files.roster.tables import split_sheet
from tournaments.files.roster.titles import title_of
from tournaments.files.roster.vcard import has_cards, read_cards
from tournaments.files.roster.workbook import sheets_in

_SIGNATURES = {
    b"\xd0\xcf\x11\xe0": Fault.OLD_EXCEL,
    b"%PDF-": Fault.PDF,
    b"{\\rtf": Fault.OTHER_FORMAT,
}
_OTHER_TEXT = re.compile(r"\s*(<\?xml|<!doctype|<html|<table|mime-version:)", re.IGNORECASE)


def read_roster(data: bytes, choices: Sequence[ColumnChoice] = ()) -> Roster:
    """Goes by what is in the file, never by its name. Raises `Unreadable`."""
    if len(data) > LARGEST_FILE:
        raise Unreadable(Fault.TOO_LARGE)
    if data.startswith(b"PK\x03\x04"):
        return read_sheets(sheets_in(data), choices)
    for signature, fault in _SIGNATURES.items():
        if data.startswith(signature):
            raise Unreadable(fault)
    text = decode_text(data)
    if text is None or _OTHER_TEXT.match(text):
        raise Unreadable(Fault.OTHER_FORMAT)
    if text.count("@") > MOST_ROWS:
        raise Unreadable(Fault.TOO_LONG)
    if not has_cards(text):
        return read_sheets([Sheet("", rows_in(text))], choices)
    if choices:
        raise Unreadable(Fault.UNKNOWN_COLUMN, choices[0].column)
    findings, rows = read_cards(data)
    return _build_roster(findings, [Sheet("", rows)])


def read_sheets(sheets: Sequence[Sheet], choices: Sequence[ColumnChoice] = ()) -> Roster:
    """Read the `sheets` of a file, or those of an earlier `Roster` with other `choices`. Raises `Unreadable`."""
    rows = [row for sheet in sheets for row in sheet.rows]
    if len(rows) > MOST_ROWS or sum(row.text.count("@") for row in rows) > MOST_ROWS:
        raise Unreadable(Fault.TOO_LONG)
    main_sheets = [sheet for sheet in sheets if sheet.has_address] or sheets[:1]
    tables: list[Table] = []
    guesses: list[Columns] = []
    for sheet in sheets:
        is_main = any(sheet is each for each in main_sheets)
        # Nobody is invited from a sheet that the organiser may not know to be there.
        for table in () if sheet.is_hidden else map(expand_dittos, split_sheet(sheet)):
            guess = guess_columns(table)
            if is_main or _is_list_of_people(table, guess):
                tables.append(table)
                # Names on a sheet without addresses may be results or fees as well as members.
                guesses.append(guess if is_main else Columns((), ()))
            if len(tables) > MAX_LISTS:
                raise Unreadable(Fault.TOO_MANY_LISTS)
    if len({table.sheet for table in tables} | {sheet.name for sheet in main_sheets}) == 1:
        # A sheet is named only if there is another to tell it from.
        sheets = main_sheets = [replace(main_sheets[0], name=main_sheets[0].name if not tables else "")]
        tables = [replace(table, sheet="") for table in tables]
    columns = apply_choices(tables, guesses, choices)
    findings = [
        replace(each, sheet=table.sheet)
        for table, used in zip(tables, columns, strict=True)
        for each in read_table(table, used)
    ]
    findings += [Problem(Fault.HIDDEN_SHEET, each.name, 1, each.name) for each in main_sheets if each.is_hidden]
    layouts = [Layout(table, used.names, used.addresses) for table, used in zip(tables, columns, strict=True)]
    return replace(_build_roster(findings, sheets), layouts=layouts, sheets=sheets)


def _is_list_of_people(table: Table, columns: Columns) -> bool:
    """Return whether the name `columns` have a known title or hold whole names, unlike a sheet of fees or dates."""
    is_whole = len(columns.names) > 1 or any(has_full_names(table.rows, column) for column in columns.names)
    return is_whole or any(title_of(table.get_title(column)) for column in columns.names)


def _build_roster(findings: list[Finding], sheets: Sequence[Sheet]) -> Roster:
    """Every format ends here, so that each address in `sheets` is a person's or is named by a problem."""
    roster = _without_duplicates(findings)
    problems = [*roster.problems, *_find_unread_addresses(roster, sheets)]
    if not (roster.people or problems):
        raise Unreadable(Fault.NOBODY)
    if len(roster.people) > MOST_PEOPLE:
        raise Unreadable(Fault.TOO_LONG)
    sheet_indexes = {sheet.name: index for index, sheet in enumerate(sheets)}
    return Roster(roster.people, sorted(problems, key=lambda problem: (sheet_indexes[problem.sheet], problem.row)))


def _find_unread_addresses(roster: Roster, sheets: Iterable[Sheet]) -> Iterator[Problem]:
    reported = {person.address for person in roster.people}
    for text in (problem.text for problem in roster.problems if problem.fault == Fault.BAD_ADDRESS):
        reported |= {text, *(box.address for box in mailboxes_in(text))}
    for sheet in sheets:
        for row in sheet.rows:
            for box in (box for cell in row.cells for box in mailboxes_in(cell)):
                if box.address not in reported and "@" in box.address.strip("@"):
                    reported.add(box.address)
                    yield Problem(Fault.UNREAD_ADDRESS, box.address, row.number, sheet.name)


def _without_duplicates(findings: list[Finding]) -> Roster:
    people: dict[str, Person] = {}
    sharers: dict[tuple[str, str], Person] = {}
    named = {each.name.casefold(): each for each in reversed(findings) if isinstance(each, Person)}
    problems = []
    for found in findings:
        if isinstance(found, Problem):
            problems.append(_offered_once(found, named))
        elif (first := people.get(found.address)) is None:
            people[found.address] = found
        elif sharer := sharers.get((found.address, found.name.casefold())):
            problems.append(Problem(Fault.DUPLICATE, found.address, found.row, found.sheet, sharer))
        elif first.name and found.name and first.name.casefold() != found.name.casefold():
            sharer = sharers[found.address, found.name.casefold()] = replace(found, is_sharing=True)
            problems.append(Problem(Fault.SHARED_ADDRESS, found.name, found.row, found.sheet, first, sharer))
        else:
            people[found.address] = replace(first, name=first.name or found.name)
            problems.append(Problem(Fault.DUPLICATE, found.address, found.row, found.sheet, first))
    return Roster(list(people.values()), problems)


def _offered_once(problem: Problem, named: dict[str, Person]) -> Problem:
    """Without an address only the name tells people apart, and a phone often holds one person twice."""
    if problem.offer is None:
        return problem
    offer = replace(problem.offer, sheet=problem.sheet)
    first = named.setdefault(offer.name.casefold(), offer)
    if first is offer:
        return replace(problem, offer=offer)
    return replace(problem, fault=Fault.SAME_NAME, first=first, offer=None)
