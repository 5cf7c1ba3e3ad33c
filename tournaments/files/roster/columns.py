"""Which columns hold the names and the addresses: by their titles, or else by what is in them."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from tournaments.files.roster.findings import Row, Table
from tournaments.files.roster.names import (
    count_address_matches,
    count_order_votes,
    has_full_names,
    has_person_names,
    has_shared_words,
    is_majority,
    is_possible_name,
    sample_rows,
)
from tournaments.files.roster.titles import Title, extract_letters, title_of


@dataclass(frozen=True)
class Columns:
    names: Sequence[int]
    """In the order in which a name is spoken."""
    addresses: Sequence[int]
    """Best first."""
    spare_names: Sequence[int] = ()
    """Such as a display name, for a row that lacks its name or a part of it."""
    is_ambiguous: bool = False
    """Whether other columns, or these in another order, could be the names as well."""


def guess_columns(table: Table) -> Columns:
    rows = sample_rows(table.rows)
    titles = {column: title_of(table.get_title(column)) for column in table.filled_columns}
    names, is_ambiguous = _find_titled_names(table, rows, titles) or _find_untitled_names(table, rows, titles)
    whole = [column for column, title in titles.items() if title in (Title.NAME, Title.DISPLAY_NAME)]
    spare_names = [column for column in whole if column not in names]
    return Columns(names, _find_addresses(table), spare_names, is_ambiguous)


def _find_addresses(table: Table) -> list[int]:
    counts = Counter(column for row in table.rows for column, cell in enumerate(row.cells) if "@" in cell)
    titles = list(map(title_of, table.header.cells)) if table.header else []
    for group in ((Title.ADDRESS, Title.SECOND_ADDRESS), (Title.OTHER_ADDRESS,)):
        columns = [column for title in group for column, each in enumerate(titles) if each == title]
        if columns and (not counts or any(counts[column] for column in columns)):
            return columns
    return sorted(counts)


def _find_titled_names(
    table: Table, rows: Sequence[Row], titles: dict[int, Title | None]
) -> tuple[list[int], bool] | None:
    """Return the name columns and whether they are ambiguous, or None if no title announces names."""

    def find_titled(*expected: Title) -> list[int]:
        return [each for each, title in titles.items() if title in expected and any(row.at(each) for row in rows)]

    first, middle, last = map(find_titled, (Title.FIRST_NAME, Title.MIDDLE_NAME, Title.LAST_NAME))
    people = [column for column in find_titled(Title.PERSON) if has_person_names(rows, column)]
    whole = sorted(
        [*find_titled(Title.NAME), *people],
        # The plainest title counts: "Name" before "Player name".
        key=lambda column: (
            not has_person_names(rows, column),
            "contact" in extract_letters(table.get_title(column)),
            # Beside "Child" or "Player", "Name" is more often a parent's or a team's.
            not (column in people and has_full_names(rows, column) and not (first or last)),
            column in people,
            len(table.get_title(column)),
        ),
    )
    if first and last:
        names = first[:1] + middle[:1] + last[:1]
    elif whole and first and not _contains_part(rows, whole[0], first[0]):
        # In German, "Name" beside "Vorname" is the last name.
        names = first[:1] + middle[:1] + whole[:1]
    elif whole and last and not _contains_part(rows, whole[0], last[0]):
        names = whole[:1] + middle[:1] + last[:1]
    elif not (names := (whole or find_titled(Title.DISPLAY_NAME) or first or last)[:1]):
        return None
    has_rival = any(
        column not in names
        and has_person_names(rows, column)
        and not _contains_part(rows, column, names[0])
        and not _contains_part(rows, names[0], column)
        # Single words beside whole names are user names.
        and (has_full_names(rows, column) or titles[column] not in (Title.NAME, Title.PERSON))
        for column in (*whole, *first, *last)
    )
    # Names beyond an empty column may be a second list, of those without an address.
    has_rival |= any(
        title in (None, Title.OTHER_ADDRESS)
        and column > max(names)
        and column - 1 not in titles
        and not table.get_title(column - 1)
        and has_person_names(rows, column)
        and has_full_names(rows, column)
        for column, title in titles.items()
    )
    if len(names) > 1:
        # A whole name beside another first name is someone else's.
        return names, has_rival or any(column in whole and has_full_names(rows, column) for column in names[1:])
    names, is_ambiguous = _complete_name(table, rows, titles, names[0])
    return names, is_ambiguous or has_rival


def _complete_name(
    table: Table, rows: Sequence[Row], titles: dict[int, Title | None], column: int
) -> tuple[list[int], bool]:
    """Check the titled name column against those without a known title, which may hold a half or all of the name."""
    others = [each for each, title in titles.items() if title is None and has_person_names(rows, each)]
    is_half = titles[column] in (Title.FIRST_NAME, Title.LAST_NAME)
    for half in (each for each in (column + 1, column - 1) if each in others):
        if table.get_title(half):
            if has_full_names(rows, column) or has_full_names(rows, half):
                continue
            if not count_address_matches(rows, [half]):
                return [column], True
        elif all(" " in row.at(column) for row in rows) and not is_half:
            return [column], True
        if is_half:
            return [column, half] if titles[column] == Title.FIRST_NAME else [half, column], False
        return _order_halves(rows, min(column, half), max(column, half))
    if is_half:
        return [column], any(has_person_names(rows, each) for each in titles if each != column)
    match_count = count_address_matches(rows, [column])
    is_convincing = has_person_names(rows, column) and has_full_names(rows, column)
    has_rival = any(
        count_address_matches(rows, [each]) > match_count
        or (has_full_names(rows, each) and (not is_convincing or has_shared_words(rows, column, each)))
        for each in others
    )
    return [column], has_rival


def _find_untitled_names(table: Table, rows: Sequence[Row], titles: dict[int, Title | None]) -> tuple[list[int], bool]:
    """Return the columns whose words occur most in the addresses, and whether they are ambiguous."""
    if is_majority([any(cell.find("<") > 0 for cell in row.cells if "mailto:" not in cell) for row in rows]):
        # The addresses bring their own names.
        return [], False
    text_columns = [column for column in titles if has_person_names(rows, column)]
    untitled = [column for column in text_columns if titles[column] is None]
    if not untitled:
        return [], bool(text_columns)
    filled = [column for column in titles if any(row.at(column) for row in rows)]
    single_words = {column for column in untitled if not has_full_names(rows, column)}
    next_column = dict(pairwise(filled))
    candidates = [
        [column, next_column[column]]
        if column in single_words and next_column.get(column) in single_words
        else [column]
        for column in untitled
    ]
    scores = {column: count_address_matches(rows, [column]) for column in untitled}
    best = max(candidates, key=lambda columns: sum(scores[column] for column in columns))
    is_supported = any(scores[column] for column in best)
    is_half = len(best) == 1 and best[0] in single_words
    has_rival = any(
        is_half or scores[column] or column not in single_words or (not is_supported and len(best) > 1)
        for column in untitled
        if column not in best
    )
    # A family's last name repeats itself as a town does.
    has_rival |= is_half and any(
        titles[column] is None and is_majority([is_possible_name(row.at(column)) for row in rows])
        for column in (best[0] - 1, best[0] + 1)
        if column in titles
    )
    names, is_ambiguous = _order_halves(rows, *best) if len(best) > 1 else (best, False)
    return names, is_ambiguous or has_rival


def _order_halves(rows: Sequence[Row], left: int, right: int) -> tuple[list[int], bool]:
    """Return the columns of the first and the last names, and whether their order is ambiguous."""
    strong_votes, weak_votes = count_order_votes(rows, left, right)
    if strong_votes:
        return [left, right] if strong_votes > 0 else [right, left], False
    return [left, right] if weak_votes >= 0 else [right, left], True


def _contains_part(rows: Sequence[Row], whole: int, part: int) -> bool:
    return is_majority([row.at(part) in row.at(whole) for row in rows if row.at(part)])
