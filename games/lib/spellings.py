"""One mailbox can be written in several ways, and a mail program need not use the one that its owner typed."""

import unicodedata
from contextlib import suppress

GMAIL = "gmail.com"
GMAIL_DOMAINS = (GMAIL, "googlemail.com")
LONGEST_LABEL = 63


def usual_spelling(address: str) -> str:
    """The same only for addresses that are surely one mailbox. Hosts other than Gmail tell `a.b` from `ab`."""
    local, at, domain = unicodedata.normalize("NFC", address.lower()).rpartition("@")
    if domain in GMAIL_DOMAINS:
        return f"{local.replace('.', '')}{at}{GMAIL}"
    return f"{local}{at}{'.'.join(map(_in_punycode, domain.split('.')))}"


def is_same_mailbox(one: str, other: str) -> bool:
    return bool(one) and usual_spelling(one) == usual_spelling(other)


def _in_punycode(label: str) -> str:
    """Python's `idna` codec would turn ß into ss, which is another domain."""
    if not label.isascii() and len(label) <= LONGEST_LABEL:
        with suppress(UnicodeError):
            return f"xn--{label.encode('punycode').decode()}"
    return label
