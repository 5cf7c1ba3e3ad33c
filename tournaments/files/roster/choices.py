"""The organiser's choice of columns, which overrides the guess."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum, auto

from tournaments.files.roster.columns import Columns
from tournaments.files.roster.findings import Column, Fault, Table, Unreadable

NO_COLUMN = "none"


class Field(StrEnum):
    NAME = auto()
    """The whole name, or the first name if there is a `LAST_NAME`."""
    LAST_NAME = auto()
    EMAIL = auto()


@dataclass(frozen=True)
class ColumnChoice:
    field: Field
    column: str
    """A column's letter or title, or `NO_COLUMN`."""
    list_number: int | None = None
    """Counts from 1. None for every list that has the column."""


def get_selection(names: Sequence[int], addresses: Sequence[int]) -> dict[Field, int | None]:
    """Return the main column of each field, which leaves out a middle name and second addresses."""
    return {
        Field.NAME: names[0] if names else None,
        Field.LAST_NAME: names[-1] if len(names) > 1 else None,
        Field.EMAIL: addresses[0] if addresses else None,
    }


def apply_choices(
    tables: Sequence[Table], guesses: Sequence[Columns], choices: Sequence[ColumnChoice]
) -> list[Columns]:
    """Return the columns of each table. Raises `Unreadable` for a choice that fits no table."""
    selections: list[dict[Field, int | None]] = [{} for _table in tables]
    for choice in choices:
        matches = {
            index: None if column is None else column.index
            for index, table in enumerate(tables)
            if choice.list_number in (None, index + 1)
            and ((column := _find_column(table, choice.column)) or choice.column == NO_COLUMN)
        }
        if not matches:
            raise Unreadable(Fault.UNKNOWN_COLUMN, choice.column)
        for index, column_index in matches.items():
            selections[index][choice.field] = column_index
    return list(map(_override_guess, guesses, selections, strict=True))


def _find_column(table: Table, label: str) -> Column | None:
    by_letter = (column for column in table.columns if column.letter == label.upper())
    by_title = (column for column in table.columns if column.title and column.title.casefold() == label.casefold())
    return None if label == NO_COLUMN else next(by_letter, None) or next(by_title, None)


def _override_guess(columns: Columns, selection: dict[Field, int | None]) -> Columns:
    guess = get_selection(columns.names, columns.addresses)
    if (address := selection.get(Field.EMAIL, guess[Field.EMAIL])) != guess[Field.EMAIL]:
        columns = replace(columns, addresses=[] if address is None else [address])
    if selection.keys() <= {Field.EMAIL}:
        return columns
    last_name = selection.get(Field.LAST_NAME)
    name = selection.get(Field.NAME, next((column for column in columns.names if column != last_name), None))
    if (name, last_name) != (guess[Field.NAME], guess[Field.LAST_NAME]):
        names = [column for column in dict.fromkeys((name, last_name)) if column is not None]
        columns = replace(columns, names=names, spare_names=())
    return replace(columns, is_ambiguous=False)
