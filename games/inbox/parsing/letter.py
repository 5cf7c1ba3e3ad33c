"""The sender's own lines as a letter: body, sign-off and signature, and what each line is."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property
from itertools import takewhile

from games.engine.notation import move_in
from games.engine.pieces import Move
from games.engine.typed.courtesies import FAREWELL, GREETING, PHONE_SIGNATURE, casts_doubt
from games.engine.typed.spelling import folded, phrases
from games.inbox.parsing.commands import Command, any_word_for
from games.inbox.parsing.line_ups import with_line_up_joined
from games.inbox.parsing.lines import Line
from games.inbox.parsing.phrases import command_in, is_courtesy

MOST_READ_LINES = 300
"""The sender's own lines past these are not read."""

_GAME_LINE = re.compile(rf"{any_word_for('game')} ?#?([0-9]{{1,9}}) ?: ?(.+)", re.IGNORECASE)
_SIGN_OFF = re.compile(
    r"(?:(?:best|kind|warm|many|viele|liebe|beste|schöne|herzliche|(?:mit )?freundlichen?|(?:med )?vennlig) )?"
    r"(?:regards|wishes|cheers|sincerely|yours|best|gr(?:ü|ue|u)(?:ß|ss)(?:en?)?|hilsen|mvh|mfg|lg|vg)\b"
    r"(?! (?:gott|dich|euch))(?:[,.!]? \w+){0,2}[,.!]?|[-_=*~]{3,}",
    re.IGNORECASE,
)
_DEVICE = re.compile(r"(?:sent (?:from|with|via)|get outlook|gesendet (?:von|mit)|von meinem|sendt fra) ", re.I)
_NAME = re.compile(r"(?:[-/~] ?)?(?:[^\W\d_]{1,20}[.-]? ?){1,4}")
_NO_NAME = phrases("bis, ab, vom, until, till, from, back, til, fra, tilbake, away, closed, i, ich, jeg")
_BANNER = re.compile(r"classification ?:.{0,30}|\W*(?:external|internal|extern|intern|ekstern)\b[\w ]{0,12}\W*", re.I)
_DISCLAIMER = re.compile(r"confidential|vertraulich|konfidensiel|virus-?fre|virenfrei", re.IGNORECASE)
_MID_SENTENCE = re.compile(r"(?!www\.)[a-zäöüæøå][^@/\d]*")
_POSTSCRIPT = re.compile(r"p\.? ?s\b", re.IGNORECASE)
_OURS = re.compile(r"/play/\S{8}|^(?:your hand|deine hand|hånden din) ?:", re.IGNORECASE)


class Zone(IntEnum):
    BODY = 0
    AFTER_SIGN_OFF = 1
    SIGNATURE = 2


@dataclass
class OwnLine:
    text: str
    zone: Zone = Zone.BODY
    follows_gap: bool = True
    """It starts a paragraph."""
    is_adjacent: bool = False
    """No empty line is above it. HTML can have paragraphs without one."""

    @cached_property
    def command(self) -> Command | None:
        return command_in(self.text)

    @cached_property
    def game(self) -> int | None:
        named = _GAME_LINE.fullmatch(self.text)
        return int(named[1]) if named else None

    @cached_property
    def move(self) -> Move | None:
        named = _GAME_LINE.fullmatch(self.text)
        return None if self.command else move_in(named[2] if named else self.text)

    @cached_property
    def is_courtesy(self) -> bool:
        return is_courtesy(self.text)

    @property
    def is_request(self) -> bool:
        return bool(self.command or self.move)

    @property
    def is_finished(self) -> bool:
        return self.text.rstrip("\"'“”»)*").endswith((".", "!", "?"))

    @property
    def is_name(self) -> bool:
        if len(self.text) > 40 or len(self.text.split()) > 3 or not _NAME.fullmatch(self.text):
            return False
        words, text = self.text.lstrip("-/~ ").split(), folded(self.text)
        return all(word[0].isupper() for word in words) and not casts_doubt(text) and not _NO_NAME.search(text)


def letter_of(lines: list[Line]) -> list[OwnLine]:
    """The lines that are neither quoted nor empty."""
    lines = with_line_up_joined(lines, _names_nobody)
    letter: list[OwnLine] = []
    zone, has_asked = Zone.BODY, False
    for index, (above, line) in enumerate(zip([Line(""), *lines], lines, strict=False)):
        if line.is_quoted:
            zone = min(zone, Zone.AFTER_SIGN_OFF)  # Some people answer below both signature and quote.
        elif line.text == "--":
            zone = Zone.SIGNATURE
        elif line.text and (letter or not _BANNER.fullmatch(line.text)):
            is_adjacent = bool(letter and above.text and not above.is_quoted)
            own = OwnLine(line.text, zone, above.ends_paragraph or not is_adjacent, is_adjacent)
            if zone is Zone.BODY and _signs_off(own, letter, has_asked, lines[index + 1 : index + 12]):
                zone = own.zone = Zone.AFTER_SIGN_OFF
            elif above.is_quoted or not _is_device(own) or letter:
                has_asked |= own.is_request
            else:
                continue
            letter.append(own)
            if len(letter) == MOST_READ_LINES:
                break
    return letter


def paragraphs_of(letter: list[OwnLine]) -> Iterator[list[OwnLine]]:
    starts = [index for index, line in enumerate(letter) if line.follows_gap or not index]
    return (letter[start:end] for start, end in zip(starts, [*starts[1:], len(letter)], strict=False))


def prose_of(letter: list[OwnLine]) -> str:
    """Below the sign-off only a postscript or a paragraph of sentences counts."""
    kept = []
    for paragraph in paragraphs_of(letter):
        is_afterthought = paragraph[0].zone is Zone.AFTER_SIGN_OFF and (
            _POSTSCRIPT.match(paragraph[0].text) or (paragraph[-1].is_finished and paragraph[0].text.count(" ") > 2)
        )
        last_zone = Zone.AFTER_SIGN_OFF if is_afterthought else Zone.BODY
        own = (line for line in paragraph if line.zone <= last_zone and not _is_device(line))
        kept.append("\n".join(line.text for line in own if not _OURS.search(line.text)))
    return "\n\n".join(filter(None, kept))


def _signs_off(line: OwnLine, above: list[OwnLine], has_asked: bool, below: list[Line]) -> bool:
    if _is_device(line):
        # A phone puts its line at the top, and some type just under it.
        own_below = [later.text for later in _until_quote(below) if later.text]
        return bool(above) or len(own_below) != 1
    if has_asked and _DISCLAIMER.search(line.text):
        return True
    paragraph = takewhile(lambda later: later.text, _until_quote(below))
    if line.is_name and any(_MID_SENTENCE.fullmatch(later.text) for later in paragraph):
        return bool(_SIGN_OFF.fullmatch(line.text))  # A sentence goes on.
    if _SIGN_OFF.fullmatch(line.text) and not line.is_request:
        return has_asked or line.text[0].isalpha()  # A ruled line above the request belongs to a banner.
    if not above or line.is_request:
        return False
    if line.is_courtesy:
        return has_asked and not GREETING.match(folded(line.text)) and _is_signed(line)
    return line.is_name and (has_asked or (above[-1].is_courtesy and bool(FAREWELL.search(folded(above[-1].text)))))


def _names_nobody(text: str) -> bool:
    line = OwnLine(text)
    return bool(_SIGN_OFF.fullmatch(text)) or line.is_courtesy or line.is_request or _is_device(line)


def _is_signed(line: OwnLine) -> bool:
    """`Thanks, Ben`"""
    return bool(FAREWELL.match(folded(line.text))) and " " in line.text and line.text.split()[-1].istitle()


def _is_device(line: OwnLine) -> bool:
    is_like_one = _DEVICE.match(line.text) or PHONE_SIGNATURE.match(folded(line.text[:200]))
    return bool(is_like_one) and not line.is_request


def _until_quote(lines: list[Line]) -> list[Line]:
    return lines[: next((index for index, line in enumerate(lines) if line.is_quoted), len(lines))]
