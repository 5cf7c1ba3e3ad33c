"""The form on a roster's preview that names the columns which were read, and changes them."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import timedelta
from itertools import product

from django import forms
from django.core import signing
from django.utils.translation import gettext_lazy as _

from tournaments.files.roster import ColumnChoice, Roster
from tournaments.files.roster.choices import NO_COLUMN, Field, get_selection
from tournaments.files.roster.findings import Column, Layout, Row, Sheet
from tournaments.files.roster.limits import MAX_LISTS
from tournaments.models import Club

MAX_SIGNED_LENGTH = 2_000_000
"""Of the cells and the people that the form carries. Django takes 2.5 MB of form data."""
_LABELS = {
    Field.NAME: _("Name or first name"),
    Field.LAST_NAME: _("Last name, if it has its own column"),
    Field.EMAIL: _("E-mail address"),
}


@dataclass(frozen=True)
class ListColumns:
    layout: Layout
    fields: list[forms.BoundField]


class ColumnsForm(forms.Form):
    """Carries the file's cells, so that the server stores none and the file is uploaded once."""

    sheets = forms.CharField(widget=forms.HiddenInput)
    previewed_columns = forms.CharField(widget=forms.HiddenInput)

    def __init__(self, club: Club, roster: Roster, signed_people_length: int) -> None:
        signed_sheets = _sign_sheets(club, roster.sheets)
        super().__init__(initial={"sheets": signed_sheets})
        self.is_too_large = len(signed_sheets) + signed_people_length > MAX_SIGNED_LENGTH
        self.lists = [
            ListColumns(layout, list(self._add_fields(number, layout)))
            for number, layout in enumerate(roster.layouts, 1)
        ]
        self.initial["previewed_columns"] = " ".join(field.initial for each in self.lists for field in each.fields)

    def _add_fields(self, list_number: int, layout: Layout) -> Iterator[forms.BoundField]:
        choices = [
            (NO_COLUMN, _("No column")),
            *((each.letter, _describe_column(each)) for each in layout.table.columns),
        ]
        letters = {column.index: column.letter for column in layout.table.columns}
        for field, index in get_selection(layout.names, layout.addresses).items():
            initial = NO_COLUMN if index is None else letters.get(index, NO_COLUMN)
            name = f"{field}_{list_number}"
            self.fields[name] = forms.ChoiceField(label=_LABELS[field], choices=choices, initial=initial)
            yield self[name]


def load_sheets(club: Club, data: Mapping[str, str], max_age: timedelta) -> list[Sheet]:
    """Return the sheets in a submitted `ColumnsForm`. Raises `BadSignature`."""
    sheets = []
    for name, values, is_hidden in signing.loads(data.get("sheets", ""), salt=_get_salt(club), max_age=max_age):
        rows = [
            Row(number, tuple(cells), tuple(highlighted), tuple(inherited))
            for number, cells, highlighted, inherited in values
        ]
        sheets.append(Sheet(name, rows, is_hidden))
    return sheets


def parse_choices(data: Mapping[str, str]) -> list[ColumnChoice]:
    """Return the columns selected in a submitted `ColumnsForm`."""
    return [
        ColumnChoice(field, data[f"{field}_{number}"], number)
        for number, field in product(range(1, MAX_LISTS + 1), Field)
        if f"{field}_{number}" in data
    ]


def has_changed_columns(data: Mapping[str, str]) -> bool:
    """Return whether a submitted `ColumnsForm` selects other columns than its preview was read from."""
    return [choice.column for choice in parse_choices(data)] != data.get("previewed_columns", "").split()


def _sign_sheets(club: Club, sheets: Sequence[Sheet]) -> str:
    values = [
        (
            sheet.name,
            [(row.number, row.cells, row.highlighted_columns, row.inherited_columns) for row in sheet.rows],
            sheet.is_hidden,
        )
        for sheet in sheets
    ]
    return signing.dumps(values, salt=_get_salt(club), compress=True)


def _describe_column(column: Column) -> str:
    return f"{column.label}: {column.example[:40]}" if column.example else column.label


def _get_salt(club: Club) -> str:
    return f"roster sheets of club {club.pk}"
