"""Normalises the text of a cell."""

import re

from games.lib.text import one_line

_INVISIBLE = dict.fromkeys(map(ord, "\u00ad\u200b\u200e\u200f\u2060\ufeff"))
_TERMINAL_COLOUR = re.compile(r"\x1b\[[\d;]*m")


def tidy(cell: str) -> str:
    """Return `cell` on one line, without invisible characters."""
    return one_line(_TERMINAL_COLOUR.sub("", cell).translate(_INVISIBLE)) if cell else ""
