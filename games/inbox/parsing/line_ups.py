"""A club's line-up, which is the one command that people spread over several lines."""

import re
from collections.abc import Callable
from dataclasses import replace

from games.inbox.parsing.lines import LONGEST_LINE, Line

LINE_UP_WORDS = ("lineup", "aufstellung", "oppstilling", "lagoppstilling")
WRAPPED_FROM = 55
"""A mail program breaks no shorter line."""

_OPENING = re.compile(
    rf"(?:(?:our|unsere|die|vår) )?(?:line[ -]up|{'|'.join(LINE_UP_WORDS)})(?:(?P<colon> ?:)|$|(?= )) ?(?P<names>.*)",
    re.IGNORECASE,
)
_BOARD = r"(?:(?:board|brett|bord) ?)?[0-9]{1,2} ?[.):]"
_ITEM = re.compile(rf"(?:{_BOARD}|[-*•]) ?", re.IGNORECASE)
_BETWEEN = re.compile(rf"[,;]|(?<!\S)(?:(?:and|und|og|[-*•])(?!\S)|{_BOARD})", re.IGNORECASE)
_IS_UNFINISHED = re.compile(r"(?:[,;]| and| und| og)$")


def line_up_in(line: str) -> str | None:
    """The names, with a comma between them. None if it is no line-up, as in `Aufstellung folgt`."""
    opening = _OPENING.fullmatch(line)
    if opening is None or line.endswith("?"):
        return None
    names = list(filter(None, (name.strip() for name in _BETWEEN.split(opening["names"].rstrip(".!")))))
    return ", ".join(names) if opening["colon"] or len(names) != 1 else None


def with_line_up_joined(lines: list[Line], ends_it: Callable[[str], bool]) -> list[Line]:
    """The first line-up as one line. `ends_it` knows a line that can be no name."""
    start = next(
        (at for at, line in enumerate(lines) if not line.is_quoted and line_up_in(line.text) is not None), None
    )
    if start is None:
        return lines
    text, last = lines[start].text, start
    is_list = not line_up_in(text)
    for at, line in enumerate(lines[start + 1 :], start + 1):
        if not line.text and not line.is_quoted:
            continue
        if line.is_quoted or line.text == "--" or ends_it(line.text) or len(text) > LONGEST_LINE:
            break
        above, is_adjacent = lines[last].text, at == last + 1
        if _ITEM.match(line.text) or (is_list and (is_adjacent or (last == start and above.endswith(":")))):
            text += f", {line.text}" if ":" in text else f": {line.text}"
        elif is_adjacent and (_IS_UNFINISHED.search(above) or (len(above) >= WRAPPED_FROM and above[-1] not in ".!")):
            text += f" {line.text}"
        else:
            break
        last = at
    return [*lines[:start], replace(lines[last], text=text), *lines[last + 1 :]]
