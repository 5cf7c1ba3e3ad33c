"""Text that users type."""

import re
import unicodedata

_UNSTORABLE = re.compile("[\0\ud800-\udfff]")
_DIRECTION_MARKS = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")


def one_line(text: str) -> str:
    """Without line breaks and control characters, so that it cannot start a header or a line of its own."""
    kept = (" " if unicodedata.category(c) in ("Cc", "Cs") else c for c in text if c not in _DIRECTION_MARKS)
    return " ".join(unicodedata.normalize("NFC", "".join(kept)).split())


def is_storable(text: str) -> bool:
    """PostgreSQL takes no NUL, and half a surrogate pair has no UTF-8."""
    return not _UNSTORABLE.search(text)


def paragraphs(text: str) -> list[str]:
    return [line for line in map(one_line, text.splitlines()) if line]
