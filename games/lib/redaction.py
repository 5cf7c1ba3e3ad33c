"""Takes secrets out of what operators read: logs, and the errors kept with mail."""

import re
from collections.abc import Iterable

HIDDEN = "[hidden]"
SHORTEST_SECRET = 6

_SECRETS = [
    re.compile(pattern)
    for pattern in (
        r"(://)[^/\s@]*:[^/\s]*(?=@)",  # A login in a URL.
        r"(/(?:invitation|login|play|unsubscribe|calendar|confirm-email|reset/key)/)[^/\s'\"]+",
        r"(?i)(\b(?:bearer|basic) )[\w+/=-]{16,}",
        r"()zatre_[\w-]{20,}",  # An API token.
        r"()(?:[a-z2-7]{24,}|[A-Z2-7]{24,})",  # A reply token, which mail systems may turn to capitals.
        r"(?i)(\+|%2B)[a-z2-7]{24}",
        r"()[\w-]{43,}",  # A signature or a seed.
        r"()\b[A-Z]{4}-[A-Z]{4}\b",  # A login code.
        r"(?i)(\b(?:hand|cards|tiles)\b\W{1,8})[1-6]\b(?:\W{1,6}[1-6]\b)*",
        r"()(?<![\w/.])[1-6]/[1-6](?![\w/])",  # A card.
    )
]
_FROM_OUTSIDE = {
    "OSError",
    "ImportError",
    "OperationalError",
    "InterfaceError",
    "RedisError",
    "AnymailError",
    "IMAP4.error",
    "DisallowedHost",
    "ImproperlyConfigured",
    "BadAddress",
}
"""By name, so that no driver is loaded for this."""


def redact(text: str, known: Iterable[object] = ()) -> str:
    """`known` are secrets of no particular shape."""
    for secret in known:
        if isinstance(secret, str) and len(secret) >= SHORTEST_SECRET:
            text = text.replace(secret, HIDDEN)
    for pattern in _SECRETS:
        text = pattern.sub(rf"\1{HIDDEN}", text)
    return text


def describe(error: BaseException, known: Iterable[object] = ()) -> str:
    """With its words only if it comes from a server or the system.

    Any other may quote a value, such as a failing row, and no pattern can tell a hand of tiles from other numbers.
    """
    name = type(error).__name__
    is_from_outside = any(kind.__qualname__ in _FROM_OUTSIDE for kind in type(error).__mro__)
    return f"{name}: {redact(str(error), known)}" if is_from_outside else name
