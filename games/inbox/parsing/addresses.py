"""The addresses in a header, however its names are written.

`email.utils.getaddresses` differs between builds of Python. The newer ones find no address at all beside a name that
should have been quoted, and mail programs write such names.
"""

import re
from collections.abc import Iterator

_QUOTED = r'"(?:\\.|[^"\\])*+"'
_ATOM = r'[^\s"(),:;<>@\[\]\\]++'
_ADDRESS = re.compile(rf"(?:{_QUOTED}|{_ATOM})@(?:{_ATOM}|\[[\w.:]++\])")
_ENCODED_WORD = r"=\?[\w*-]++\?[BbQq]\?[^?\s]*+\?=(?!@)"
_TOKEN = re.compile(rf"{_ENCODED_WORD}|{_ADDRESS.pattern}|{_QUOTED}|{_ATOM}|\\.|\S")


def addresses_in(value: str) -> list[str]:
    """In lower case. Beside an address in angle brackets, whatever else looks like one is only a name."""
    found: list[str] = []
    for mailbox in _mailboxes(_without_comments(_TOKEN.findall(value))):
        if "<" in mailbox:
            mailbox = mailbox[mailbox.index("<") :]
        found += (token.lower() for token in mailbox if _ADDRESS.fullmatch(token))
    return found


def _without_comments(tokens: list[str]) -> list[str]:
    """A bracket with no partner, as in a smiley, is part of a name."""
    kept: list[str] = []
    starts = []
    for token in tokens:
        if token == "(":
            starts.append(len(kept))
        elif token == ")" and starts:
            del kept[starts.pop() :]
        else:
            kept.append(token)
    return kept


def _mailboxes(tokens: list[str]) -> Iterator[list[str]]:
    start = 0
    for end, token in enumerate([*tokens, ","]):
        if token in (",", ";"):
            yield tokens[start:end]
            start = end + 1
