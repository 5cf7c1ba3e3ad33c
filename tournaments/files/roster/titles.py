"""The titles of columns, in English, German and Norwegian."""

import re
from enum import Enum, auto
from functools import lru_cache


class Title(Enum):
    NAME = auto()
    PERSON = auto()
    """Such as "Member". It may head the names, or just as well their numbers."""
    DISPLAY_NAME = auto()
    FIRST_NAME = auto()
    MIDDLE_NAME = auto()
    LAST_NAME = auto()
    ADDRESS = auto()
    SECOND_ADDRESS = auto()
    """Also Outlook's `Name (address)`, which is all that it exports of an address on an Exchange server."""
    OTHER_ADDRESS = auto()
    """Such as "Parent's e-mail"."""
    OTHER = auto()
    """Known not to head the members' names, such as "Club" or "Parent's name"."""


NAME_TITLES = frozenset({Title.NAME, Title.PERSON, Title.DISPLAY_NAME, Title.FIRST_NAME, Title.LAST_NAME})
ADDRESS_TITLES = frozenset({Title.ADDRESS, Title.SECOND_ADDRESS, Title.OTHER_ADDRESS})

_LONGEST = 60
_MEMBER = (
    "(club|vereins|klubb)?(member|player|participant|student|pupil|child(ren)?|kid|mitglied(e[rs])?"
    "|spieler(in(nen)?)?"
    "|teilnehmer(in(nen)?)?|schüler(in(nen)?)?|kind(es)?|medlem(met|mer)?|(spiller|delta[kg]er)(en?)?|barn(et)?|elev(en)?)s?"
)
_PERSON = f"({_MEMBER}|persons?|contacts?)"
_FIRST = "((first|given|christian|fore)names?|first|given|vornamen?|vorn|rufname|f[oø]renamn|fornavn)"
_LAST = (
    "((last|family|sur)name|last|nachnamen?|nachn|fam(ilien)?name|zuname|e[tf]ternavn|etternamn|(slekts|familie)navn)"
)
_NAME = "(names?|namen|navn|namn)"
_OF_PERSON = f"((of(the)?|des|der|vom|på|til)?{_PERSON})?"
_MAIL = "(e?mail|epost)s?"
_ADDRESS = f"{_MAIL}(add?ress?(e|a|es|en)?|adr|value)?"
_OWN = f"(your|deine|ihre|din|primary|primäre?|primær|private?|home|{_PERSON})"
_SECOND = (
    "(second(ary)?|alt(ernate|ernative?)?|additional|other|work|business"
    "|zweite?|sekundäre?|weitere|dienstliche?|geschäftliche?|sekundær|annen|ekstra|jobb|arbeid)"
)
_SHOWN = "(display|anzeige|angezeigter|visnings|vist)"
_RELATIVE = (
    r"parent|guardian|mother|father|spouse|emergency|eltern|mutter|vater|erziehungs|sorgeberecht|notfall|angehörig"
    r"|foresatt|foreld|pårørende|ektefelle|\b(mum|mom|dad|mama|papa|mors?|fars?|verge|kin)\b"
)
_PARTNER = re.compile(
    r"(?<!ansprech)partner|spouse|wife|husband|ehe(frau|mann)|gatt(e|in)\b|lebensgefährt|ektefelle|ektemann|samboer|\bkone\b"
)
_OTHER = re.compile(
    f"{_RELATIVE}|club|verein|klubb|forening|team|mannschaft|school|schule|skole|coach|trainer|trener|partner|assist|company"
    r"|firma|organi[sz]ation|user|benutzer|bruker|nick|spitzn|kallenavn|screen|inhaber|geburt|maiden|phone|telefon|mobil"
    r"|status|bemerk|merknad|komment|comment|stra(ß|ss)e|street|grupp|group|abteilung|avdeling|funktion"
    r"|\b(lag(et|navn)?|(wohn)?ort|stadt|town|city|by|(post|bo)?sted|land|country|nr|no|tel|tlf|handy|notes?|notiz|class|klasse"
    r"|rolle|role|verv|anrede|titel|title|adresse|address|anschrift)\b"
)
# For titles with all but their letters taken out. The first that fits counts.
_PATTERNS = {
    title: re.compile(pattern)
    for title, pattern in {
        Title.FIRST_NAME: f"{_PERSON}?{_FIRST}{_OF_PERSON}",
        Title.MIDDLE_NAME: "middle(names?)?|mellomnavn|mellomnamn|namenszusatz|weiterevornamen",
        Title.LAST_NAME: f"{_PERSON}?{_LAST}{_OF_PERSON}",
        Title.DISPLAY_NAME: f"{_SHOWN}{_NAME}",
        Title.NAME: f"(full|fullt|your|dein|ihr|ditt|voller|vollständiger|{_PERSON})?{_NAME}{_OF_PERSON}"
        f"|({_FIRST}|{_LAST}|{_NAME}|vor|for)(and|und|og)?({_FIRST}|{_LAST}|{_NAME})|namelastfirst",
        Title.PERSON: _PERSON,
        Title.ADDRESS: f"{_OWN}?{_ADDRESS}({_OWN}|{_OF_PERSON})",
        Title.SECOND_ADDRESS: f"{_SECOND}{_ADDRESS}|{_ADDRESS}{_SECOND}"
        f"|{_MAIL}{_SHOWN}{_NAME}|{_SHOWN}{_NAME}for{_MAIL}",
        Title.OTHER_ADDRESS: ".*(mail|epost).*",
    }.items()
}


@lru_cache(maxsize=1024)
def title_of(cell: str) -> Title | None:
    if not cell or len(cell) > _LONGEST or "@" in cell:
        return None
    # A remark in brackets is ignored, as in "Name (required)", unless it names someone else, as in "Name (parent)".
    letters = extract_letters(re.sub(r"\(.*\)", "", cell))
    title = next((title for title, pattern in _PATTERNS.items() if pattern.fullmatch(letters)), None)
    if title in ADDRESS_TITLES:
        return Title.OTHER_ADDRESS if mentions_relative(cell) else title
    other_text = "".join(re.findall(r"\(.*\)", cell)) if title else cell
    return Title.OTHER if _OTHER.search(other_text.lower().replace("_", " ")) else title


def extract_letters(cell: str) -> str:
    return "".join(filter(str.isalpha, cell.lower()))


def mentions_relative(cell: str) -> bool:
    return re.search(_RELATIVE, cell.lower()) is not None


def mentions_partner(cell: str) -> bool:
    return _PARTNER.search(cell[:_LONGEST].lower()) is not None


def has_last_name_first(cell: str) -> bool:
    """Return whether `cell` is a title such as "Name Vorname"."""
    return re.fullmatch(f"({_LAST}|{_NAME})(and|und|og)?{_FIRST}", extract_letters(cell)) is not None
