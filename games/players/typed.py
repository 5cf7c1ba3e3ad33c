"""People as they are typed in, or copied from a mail program: `Ben, "Smith, John" <john@example.org>`."""

import re
from collections.abc import Callable

QUOTED = r'"(?:\\.|[^"\\])*+"|[„“][^„“”]*+[“”]'
"""A phone's keyboard curls the quotation marks."""

_ENTRY = re.compile(rf"(?:{QUOTED}|[^,;<\n])*+(?:<[^<>]*+>|<[^,;\n]*+)?")
_MAILBOX = re.compile(rf"(?P<name>(?:{QUOTED}|[^<>])*+)<(?:mailto:)?(?P<address>[^<>]*)>", re.IGNORECASE)
_QUOTE_PAIRS = ('""', "''", "“”", "„“", "‘’", "«»")
_NAME_SUFFIX = re.compile(r"(jr|sr|jun|sen|ii|iii|iv|phd|ph\.d|md|m\.d|esq)\.?", re.IGNORECASE)
_NAME_WORD = re.compile(r"[^\W\d_]+(?:['’-][^\W\d_]+)*")


def entries_in(typed: str) -> list[str]:
    """Parted by commas, semicolons and lines, except inside quotation marks, and after each `<address>`."""
    return [entry for found in _ENTRY.findall(typed) if (entry := found.strip())]


def bare_address(typed: str) -> str:
    """Without the name before it. Anything else, such as two addresses, comes back as it is."""
    mailbox = _MAILBOX.fullmatch(typed)
    if mailbox is None:
        return typed
    address = mailbox["address"].strip()
    return typed if "@" in re.sub(QUOTED, "", mailbox["name"]).replace(address, "") else address


def get_typed_name(entry: str) -> str:
    """Return the name in `Name <address>`, or "" if `entry` has none."""
    mailbox = _MAILBOX.fullmatch(entry.strip())
    return normalize_name(mailbox["name"]) if mailbox else ""


def normalize_name(written: str) -> str:
    """Remove enclosing quotes, and turn `Last, First` into `First Last`."""
    parts = [part.strip() for part in _remove_quotes(written).split(",") if part.strip()]
    if len(parts) == 2 and not _NAME_SUFFIX.fullmatch(parts[1]):
        parts = [f"{parts[1]} {parts[0]}"]
    return ", ".join(parts)


def remove_address_parts(name: str, address: str) -> str:
    """Return `name` without the words that a mail program copied from `address`.

    A first name that equals the local part, as in `Gerda <gerda@example.org>`, is kept.
    """
    local_part = address.rpartition("@")[0]
    if name.strip(" '\"") == local_part:
        return ""

    def is_copied(word: str) -> bool:
        word = word.strip("'\"()[]<>,")
        return "@" in word or (_fold(word) == _fold(local_part) and not _NAME_WORD.fullmatch(word))

    return " ".join(word for word in name.split() if not is_copied(word))


def contacts_in(typed: str, is_player: Callable[[str], object]) -> list[str]:
    """Return handles and addresses. An address keeps its name, as `Name <address>`.

    In `Smith, John <address>`, Smith is a surname unless a player is called that.
    """
    contacts: list[str] = []
    surname = ""
    for entry in entries_in(typed):
        if mailbox := _MAILBOX.fullmatch(entry):
            words = re.sub(QUOTED, "", mailbox["name"]).split()
            name, address = mailbox["name"].strip(), mailbox["address"].strip()
            if surname and len(words) == 1 and "@" not in words[0] and not is_player(surname):
                name = f"{name} {contacts.pop()}"
            for word in (word for word in words if "@" in word):
                name = name.replace(word, "").strip()
                contacts += [word] if word.strip("'") != address else []
            contacts.append(f"{name} <{address}>" if name else address)
            surname = ""
        else:
            contacts += entry.split()
            surname = entry if len(entry.split()) == 1 and "@" not in entry else ""
    return contacts


def _fold(text: str) -> str:
    return "".join(filter(str.isalnum, text.casefold()))


def _remove_quotes(text: str) -> str:
    text = text.strip()
    if len(text) > 1 and text[0] + text[-1] in _QUOTE_PAIRS:
        return text[1:-1].replace('\\"', '"')
    return text.replace('"', "") if text.count('"') == 1 else text
