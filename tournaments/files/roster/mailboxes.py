"""Addresses and names inside one cell.

`email.utils.getaddresses` is too strict for this: it splits `Last, First <address>` in two, and gives up on a whole
list for one fault in it.
"""

import re
from dataclasses import dataclass
from urllib.parse import unquote

from games.players.typed import normalize_name
from tournaments.files.roster.limits import LONGEST_ADDRESS, LONGEST_NAME
from tournaments.files.roster.tidying import tidy

_ATOM = r"[a-z0-9!#$%&'*+/=?^_`{|}~-]+"
_LABEL = r"[^\W_](?:(?:[^\W_]|-){0,61}[^\W_])?"
_ADDRESS = re.compile(rf"{_ATOM}(?:\.{_ATOM})*@(?:{_LABEL}\.)+(?:[^\W\d_]{{2,63}}|xn--[a-z0-9-]+)")
_PIECES = re.compile(r'"[^"@]*"|<[^<>]*>|[^\s,;<>()\[\]"“”]+|.')
_EDGES = " ,;:|<>[]-–"


@dataclass(frozen=True)
class Mailbox:
    name: str
    address: str
    """As typed, so it may be no address at all."""


def is_address(text: str) -> bool:
    return len(text) <= LONGEST_ADDRESS and _ADDRESS.fullmatch(text) is not None


def mailboxes_in(cell: str) -> list[Mailbox]:
    """Each address, with the words before it as its name. A single address may have its name after it."""
    if "@" not in cell:
        return []
    found: list[Mailbox] = []
    words = ""
    for piece in _PIECES.findall(cell):
        if "@" in piece or (piece.startswith("<") and len(piece) > 1):
            address = _bare(piece)
            # Outlook writes `address <address>` and `Name <address<mailto:address>>`.
            if not found or found[-1].address != address or _name_in(words):
                found.append(Mailbox(_name_in(words), address))
            words = ""
        else:
            words += piece
    if len(found) == 1 and not found[0].name:
        return [Mailbox(_name_in(words), found[0].address)]
    return found


def spoken_name(written: str) -> str:
    """`Last, First` becomes `First Last`. A remark in brackets stays at the end."""
    name, bracket, remark = written.partition(" (") if written.endswith(")") else (written, "", "")
    return (normalize_name(name) + bracket + remark)[:LONGEST_NAME].strip()


def _name_in(words: str) -> str:
    words = words.strip(_EDGES).removesuffix("(").removeprefix(")").strip(_EDGES)
    words = re.sub(r"^(?:(?:to|cc|bcc|an|til|kopi|kopie):|\d+[.),]|[*•#]) ?", "", words, flags=re.IGNORECASE)
    words = re.sub(r"^(?:or|and|oder|und|bzw\.|eller|og)(?: |$)", "", words)
    if words.startswith("(") and words.endswith(")"):
        words = words[1:-1]
    return spoken_name(words) if any(map(str.isalpha, words)) else ""


def _bare(piece: str) -> str:
    address = piece.strip("<> '‘’").lower()
    if "mailto:" in address:
        address = tidy(unquote(address.rpartition("mailto:")[2].partition("?")[0])).lower()
    return address.rpartition(":")[2].strip().rstrip(".")
