"""What reading a roster gives. The caller words the faults, in its reader's language."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from string import ascii_uppercase

from tournaments.files.roster.limits import MOST_COLUMNS


class Fault(Enum):
    # Of a row
    NO_ADDRESS = auto()
    BAD_ADDRESS = auto()
    DUPLICATE = auto()
    SHARED_ADDRESS = auto()
    UNREAD_ADDRESS = auto()
    UNREAD_PARTNER = auto()
    SAME_NAME = auto()
    HEADING = auto()
    DOUBTFUL_NAME = auto()
    DAMAGED_CARD = auto()
    # Of a list
    AMBIGUOUS_COLUMN = auto()
    UNREAD_LIST = auto()
    HIDDEN_SHEET = auto()
    # Of the file
    NOBODY = auto()
    TOO_LARGE = auto()
    TOO_LONG = auto()
    TOO_WIDE = auto()
    TOO_MANY_LISTS = auto()
    UNKNOWN_COLUMN = auto()
    OLD_EXCEL = auto()
    OPEN_DOCUMENT = auto()
    PDF = auto()
    OTHER_FORMAT = auto()
    DAMAGED = auto()


class Unreadable(Exception):
    def __init__(self, fault: Fault, text: str = "") -> None:
        super().__init__(fault.name)
        self.fault, self.text = fault, text


@dataclass(frozen=True)
class Row:
    number: int
    cells: tuple[str, ...]
    highlighted_columns: tuple[int, ...] = ()
    """Of the cells that are bold, or merged with those to their right."""
    inherited_columns: tuple[int, ...] = ()
    """Of the cells that are merged with the one above, and repeat its value."""
    is_heading: bool = False
    """Whether its position shows that: it has one cell, and stands right above a list."""

    def at(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    @property
    def text(self) -> str:
        return ", ".join(cell for cell in self.cells if cell)

    @cached_property
    def address_cells(self) -> tuple[str, ...]:
        return tuple(cell for cell in self.cells if "@" in cell)

    @property
    def has_address(self) -> bool:
        return bool(self.address_cells)

    @property
    def is_single_cell(self) -> bool:
        return len(self.cells) - self.cells.count("") == 1


@dataclass(frozen=True)
class Sheet:
    name: str
    rows: list[Row]
    """Without the empty ones."""
    is_hidden: bool = False

    @property
    def has_address(self) -> bool:
        return any(row.has_address for row in self.rows)


@dataclass(frozen=True)
class Column:
    index: int
    title: str
    example: str

    @property
    def letter(self) -> str:
        """As a spreadsheet shows it."""
        high, low = divmod(self.index, len(ascii_uppercase))
        return (ascii_uppercase[high - 1] if high else "") + ascii_uppercase[low]

    @property
    def label(self) -> str:
        return f"{self.letter} ({self.title[:40]})" if self.title else self.letter


@dataclass(frozen=True)
class Table:
    """One list of a sheet. Its cells keep the indexes that they have in the sheet."""

    sheet: str
    header: Row | None
    rows: Sequence[Row]

    @property
    def first_row_number(self) -> int:
        return (self.header or self.rows[0]).number

    @property
    def last_row_number(self) -> int:
        return self.rows[-1].number

    def get_title(self, column: int) -> str:
        return self.header.at(column) if self.header else ""

    @cached_property
    def filled_columns(self) -> list[int]:
        return sorted({index for row in self.rows for index, cell in enumerate(row.cells[:MOST_COLUMNS]) if cell})

    @cached_property
    def columns(self) -> list[Column]:
        """Those with a value or a title."""
        examples: dict[int, str] = {}
        for row in sorted(self.rows, key=lambda row: not row.has_address):
            for index, cell in enumerate(row.cells[:MOST_COLUMNS]):
                if cell:
                    examples.setdefault(index, cell)
        indexes = (index for index in range(MOST_COLUMNS) if index in examples or self.get_title(index))
        return [Column(index, self.get_title(index), examples.get(index, "")) for index in indexes]

    def get_columns(self, indexes: Sequence[int]) -> list[Column]:
        by_index = {column.index: column for column in self.columns}
        return [by_index[index] for index in indexes if index in by_index]


@dataclass(frozen=True)
class Layout:
    """The columns that a list was read from."""

    table: Table
    names: Sequence[int]
    """In the order in which a name is spoken."""
    addresses: Sequence[int]
    """Best first."""

    @property
    def name_columns(self) -> list[Column]:
        return self.table.get_columns(self.names)

    @property
    def address_columns(self) -> list[Column]:
        return self.table.get_columns(self.addresses)


@dataclass(frozen=True)
class Person:
    name: str
    address: str
    """Empty for someone who has none."""
    row: int
    sheet: str = ""
    """Named only where the people are on several."""
    is_sharing: bool = False
    """Whether the address is someone else's too."""

    @property
    def needs_a_tick(self) -> bool:
        return self.is_sharing or not self.address


@dataclass(frozen=True)
class Problem:
    fault: Fault
    text: str
    row: int
    sheet: str = ""
    first: Person | None = None
    """Who had the address, or the name, before."""
    offer: Person | None = None
    """Who can be a member all the same, without an address or at a shared one, if the organiser says so."""


@dataclass(frozen=True)
class Roster:
    people: list[Person]
    problems: list[Problem]
    layouts: Sequence[Layout] = ()
    sheets: Sequence[Sheet] = ()
    """The input for `read_sheets`. A vCard file has neither sheets nor layouts."""
