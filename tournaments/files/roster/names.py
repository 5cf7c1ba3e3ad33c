"""Evidence on whether a text is a person's name, and on the order of its parts."""

import re
import unicodedata
from bisect import bisect
from collections.abc import Sequence
from itertools import accumulate

from tournaments.files.roster.dittos import has_ditto_mark
from tournaments.files.roster.findings import Row
from tournaments.files.roster.limits import LONGEST_NAME
from tournaments.files.roster.titles import Title, title_of

_MAX_SAMPLE_ROWS = 200
_MAX_SAMPLE_CELLS = 1000
_SALUTATION = re.compile(r"(mr|mrs|ms|miss|dr|herr|frau|fru|[mfwkdx]|ja|nei|nein|yes|no)\.?", re.IGNORECASE)
_REMARK = re.compile(r"\([^()]*\)")
_GROUP_WORD = re.compile(
    r"\w*(mitglieder|medlemmer|members|spieler|spillere|players|teilnehmer|delta[kg]ere|gruppen?|groups?|mannschaft(en)?"
    r"|verein|klubb(en)?|club|forening|abteilung|avdeling|abend|kveld|kreis|treff|freunde|liste|vorstand|jugend)|mitglied|teams?|lag|e\.v"
    r"|(jun|sen)ior(en|innen|s|er)|damen|herren|frauen|männer|kinder|erwachsene|jugendliche|anfänger|fortgeschrittene|gäste"
    r"|vorsitzende[rn]?|aktive?|passive?|neue|neuzugänge|ehemalige|ausgetreten|verstorben|ohne|stand|gesamt|summe|insgesamt|anzahl|kontakt"
    r"|damer|herrer|kvinner|menn|barn|ungdom|voksne|nybegynnere|gjester|styret?|nye|utmeldte?|uten|totalt|sum|antall"
    r"|ladies|women|men|children|youth|adults|beginners|guests|committee|honorary|active|inactive|former|without|total|contact"
    r"|section|division|league|liga|evening|roster|klasse|class|year|grade|trinn|zatre|[a-z]?sv|sc|sk|fragen|questions|spørsmål",
    re.IGNORECASE,
)
# A number, a colon, or a decoration such as "--- Oslo ---".
_NOT_IN_A_NAME = re.compile(r"(?<!\w)\d+\b|:|^[-–—=*#_]")
_SEVERAL_PEOPLE = re.compile(
    r"[\w.] ((und|and|og|mit|med|with) |u\. ?)\w|[\w.] ?[/&+] ?\w|;"
    r"|, ?(?!(?i:jr|sr|jun|sen|i+|iv|ph|md|m\.d|esq|phd)\b)\w"
    r"|(?i:\b(fam\.|(familien?|family|eheleute|ehepaar|geschwister|gebrüder|ektepar(et)?)\b))"
)


def sample_rows(rows: Sequence[Row]) -> Sequence[Row]:
    """Return the rows that columns are judged by: those with an address, if there are any."""
    rows = ([row for row in rows if row.has_address] or rows)[:_MAX_SAMPLE_ROWS]
    cell_counts = list(accumulate(len(row.cells) - row.cells.count("") for row in rows))
    return rows[: bisect(cell_counts, _MAX_SAMPLE_CELLS) + 1]


def is_majority(answers: Sequence[bool]) -> bool:
    return sum(answers) > len(answers) / 2


def has_person_names(rows: Sequence[Row], column: int) -> bool:
    cells = [row.at(column) for row in rows if row.at(column)]
    # A column such as the club or the town repeats itself.
    is_varied = len(set(cells)) > min(len(cells) / 2, 2 + len(cells) / 10)
    return is_varied and is_majority([is_possible_name(cell) for cell in cells])


def has_full_names(rows: Sequence[Row], column: int) -> bool:
    return is_majority([" " in row.at(column) or "," in row.at(column) for row in rows if row.at(column)])


def has_shared_words(rows: Sequence[Row], column: int, other: int) -> bool:
    """Return whether the two columns have a word in common in most rows, such as a family's name."""
    return is_majority([not set(row.at(column).split()).isdisjoint(row.at(other).split()) for row in rows])


def is_possible_name(cell: str) -> bool:
    return is_free_text(cell) and not re.search(r"\d", cell) and not is_group_name(cell)


def is_free_text(cell: str) -> bool:
    """Return whether `cell` has letters, and is no address, salutation or yes/no answer."""
    return any(map(str.isalpha, cell)) and "@" not in cell and not _SALUTATION.fullmatch(cell)


def is_group_name(text: str) -> bool:
    """Return whether `text` is a column title or a group's name: "Passive members", but not "Ada Berg Jugend"."""
    words = re.findall(r"\w[\w.]*", _REMARK.sub("", text[:LONGEST_NAME]))
    is_group_word = [_GROUP_WORD.fullmatch(word.rstrip(".")) is not None for word in words]
    if not any(is_group_word):
        return title_of(text) in (Title.NAME, Title.FIRST_NAME, Title.LAST_NAME, Title.ADDRESS)
    return len(words) < 3 or any(is_group_word[:2]) or "e.v" in text.lower()


def is_caption(text: str) -> bool:
    """Return whether `text` is written like a heading or a footer, such as "Stand: May" or "Tuesday afternoon"."""
    text = _REMARK.sub("", text).strip()
    is_sentence = (
        text[:1].isupper() and text.split()[-1].islower() and not text.endswith(("jun.", "sen.", "jr.", "ior"))
    )
    return not any(map(str.isalpha, text)) or is_sentence or _NOT_IN_A_NAME.search(text) is not None


def is_doubtful_name(name: str) -> bool:
    """Return whether `name` holds several people, a ditto mark, or the symbols that a wrong encoding leaves."""
    name = _REMARK.sub("", name)
    has_symbol = any(
        "\x80" <= sign <= "\ufffd" and not sign.isalpha() and sign not in "’‘´–„“”«»" for sign in name[:-1]
    )
    is_misdecoded = has_symbol or re.search("Ã[^A-Z]|Ã$|\ufffd|\\w\\?\\w", name) is not None
    return is_misdecoded or has_ditto_mark(name) or _SEVERAL_PEOPLE.search(name) is not None


def is_possible_couple(text: str, *, expects_comma: bool) -> bool:
    """Return whether the comma in `text` may separate two people, as in "Hans, Grete Berg", and not `Last, First`."""
    left, right = (
        [word for word in part.split() if not (word.islower() or word.endswith("."))]
        for part in _REMARK.sub("", text[:LONGEST_NAME]).partition(",")[::2]
    )
    shorter, longer = sorted((len(left), len(right)))
    return shorter > 0 and longer > 1 and (not expects_comma or shorter > 1 or not set(left).isdisjoint(right))


def find_name_in_address(name: str, row: Row) -> int | None:
    """Return the lowest index of a word of `name` in the local part of one of the row's addresses, or None."""
    local_parts = [
        _normalize_letters(re.split("[ <:]", cell.partition("@")[0][-64:])[-1]) for cell in row.address_cells[:3]
    ]
    words = [word for word in map(_normalize_letters, re.findall(r"\w+", name[:80])) if len(word) > 2]
    return min((part.index(word) for part in local_parts for word in words if word in part), default=None)


def count_address_matches(rows: Sequence[Row], columns: Sequence[int]) -> int:
    return sum(find_name_in_address(" ".join(map(row.at, columns)), row) is not None for row in rows)


def count_order_votes(rows: Sequence[Row], left: int, right: int) -> tuple[int, int]:
    """Return the strong and the weak votes for `left` holding the first names, less those for `right`.

    `ada.berg@` and `a.berg@` are strong. `ada@` is weak, because `berg@` occurs too.
    """
    strong = weak = 0
    for row in rows:
        left_index, right_index = (find_name_in_address(row.at(column), row) for column in (left, right))
        if left_index is not None and right_index is not None:
            strong += (left_index < right_index) - (left_index > right_index)
        elif left_index == 1 or right_index == 1:
            strong += 1 if right_index == 1 else -1
        elif left_index == 0 or right_index == 0:
            weak += 1 if left_index == 0 else -1
    return strong, weak


def _normalize_letters(text: str) -> str:
    """Return the ASCII letters of `text`, such that "Jürgen", "juergen" and "jurgen" give the same."""
    text = unicodedata.normalize("NFKD", text.casefold().replace("ø", "o").replace("æ", "a"))
    return re.sub("(?<=[aou])e|(?<=a)a", "", re.sub("[^a-z]", "", text))
