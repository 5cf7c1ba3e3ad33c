"""A club's part of its URL."""

import re
from collections.abc import Iterator
from itertools import count

from django.utils.text import slugify

LONGEST_STEM = 50
ROUTES = ("new",)

# `slugify` takes accents off, and drops the letters that are more than a letter with an accent.
_LETTERS = str.maketrans({"ø": "o", "æ": "ae", "œ": "oe", "ð": "d", "đ": "d", "þ": "th", "ł": "l", "ı": "i"})


def slugs_for(name: str) -> Iterator[str]:
    """Without end, best first."""
    words = re.sub(r"[_/–—]", " ", name.casefold().translate(_LETTERS))
    stem = slugify(words)[:LONGEST_STEM].strip("-") or "club"
    if stem not in ROUTES:
        yield stem
    yield from (f"{stem}-{number}" for number in count(2))
