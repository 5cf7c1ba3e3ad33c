"""Cuts folded text into numbers, cells, ways and other words."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import StrEnum

from games.engine.cells import DOWN, LEFT, RIGHT, UP, Cell, Step, cell_named
from games.engine.typed.spelling import any_of, folded, is_one_slip


class Part(StrEnum):
    """One letter each, so that a row of tokens has a shape such as `NNCW`."""

    NUMBER = "N"
    CELL = "C"
    WAY = "W"
    AXIS = "A"
    """`vertical` means down, unless a way says up."""
    SIDE = "S"
    """`below` is a way only at the end: in `3/5 below M50` nothing lies on M50."""
    ARROW = ">"
    """Points to the right, or only at what follows."""
    OTHER = "x"


@dataclass(frozen=True)
class Token:
    part: Part
    start: int
    end: int
    number: int = 0
    cell: Cell = Cell(0, 0)  # noqa: RUF009
    step: Step = (0, 0)
    is_slip: bool = False
    is_for_both: bool = False
    """The way of two cards: `both down`."""


_WAY_WORDS = {
    (Part.WAY, RIGHT): "right rightward rightwards east rechts re r høyre høgre høyrover østover",
    (Part.WAY, LEFT): "left leftward leftwards west links li venstre venstrover vestover",
    (Part.WAY, DOWN): "down downward downwards dn d south runter herunter hinunter unten abwärts hinab herab nunter "
    "darunter drunter ned nedover nedad sørover",
    (Part.WAY, UP): "up upward upwards north hoch rauf herauf hinauf nauf oben aufwärts darüber drüber opp oppover "
    "oppad nordover",
    (Part.AXIS, RIGHT): "across horizontal horizontally sideways waagerecht waagrecht wagerecht quer vannrett bortover "
    "horisontal horisontalt",
    (Part.AXIS, DOWN): "vertical vertically senkrecht vertikal hochkant loddrett vertikalt",
    (Part.SIDE, DOWN): "below beneath underneath under unter unterhalb nedenfor nedenunder",
    (Part.SIDE, UP): "above oberhalb ovenfor over",
}
_WAYS = {folded(word): way for way, words in _WAY_WORDS.items() for word in words.split()}
_SIGNS = {
    (Part.ARROW, RIGHT): "→➡⇒⇨➔➜▶►👉>",
    (Part.WAY, LEFT): "←⬅⇐⇦◀◄👈<",
    (Part.WAY, DOWN): "↓⬇⇓⇩▼🔽👇",
    (Part.WAY, UP): "↑⬆⇑⇧▲🔼👆☝^",
}
_WAYS |= {sign: way for way, signs in _SIGNS.items() for sign in signs}
# Each stands for different ways in different languages.
_INITIALS = {"u": UP, "l": LEFT, "v": DOWN, "h": RIGHT, "o": UP, "n": DOWN, "s": DOWN, "w": RIGHT}

_NUMBER_WORDS = (
    "zero null",
    "one eins einser ener eneren",
    "two zwei zwo zweier toer toeren",
    "three drei dreier tre treer treeren",
    "four vier vierer fire firer fireren",
    "five fünf fünfer fem femmer femmeren",
    "six sechs sechser seks sekser sekseren",
)
_NUMBERS = {folded(word): number for number, words in enumerate(_NUMBER_WORDS) for word in words.split()}
del _NUMBERS["tor"]  # `toer` folds to a first name.

_LINKS = any_of(
    "on, onto, at, to, in, into, from, and, then, with, the, a, an, my, it, card, cards, tile, tiles, cell",
    "square, field, position, pos, direction, going, goes, facing, pointing, heading, towards, starting, start, number",
    "auf, nach, von, ab, bis, und, dann, mit, die, der, das, den",
    "dem, eine, einen, meine, karte, karten, stein, steine",
    "feld, felder, zelle, richtung, kommt, zwar, daneben, davon, aus, bei, sowie, zahl, beginnend, hin, im, zu",
    "also, likewise, auch, ebenfalls, ebenso, dazu, noch, også",
    "på, i, til, fra, mot, og, så, med, en, et, kort, kortet, brikke",
    "brikken, rute, ruten, ruta, felt, feltet, retning",
)
_COLUMN, _ROW = any_of("column, col, spalte, kolonne"), any_of("row, zeile, reihe, rad")
_LETTERS = r"(?:[az][a-z]|[a-z])"
_NO_CARD = r"(?!\d| ?[/|\\] ?\d\b)"
_TOKEN = re.compile(
    "|".join(
        (
            r"(?P<smiley><3|\^\^|(?<!\w)[:;]-?[dpo]\b)",
            r"(?P<other>^(?:al+ ?)?right\b|\b(?:nice|good|this|that|next) one\b|\b(?:rechts|links|oben|unten) von\b"
            r"|\b(?:move|turn|zug|trekk) (?:nr\.? ?|no\.? ?|#)?\d+ ?[:.] |^\d+[.)] (?=\d ?/|[a-z]+\d+ ?=)"
            r"|\d+ (?:points?|punkte?|poeng)\b|\bover to\b)",
            r"(?:from|von|fra) (?P<origin>left|right|top|bottom|links|rechts|oben|unten|venstre|hoyre)\b"
            r"(?: to bottom)?",
            rf"(?:{_COLUMN} )?(?P<column>{_LETTERS})[ ,]+{_ROW} (?P<row>\d\d?)\b",
            rf"{_ROW} (?P<row2>\d\d?)[ ,]+(?:{_COLUMN} )?(?P<column2>{_LETTERS})\b",
            r"(?P<slip>[a-z](?:\d[ol]|[oil]\d)|[a-z] \do)\b",
            r"(?P<link>u\.(?= ?\w)|[ai](?= \d (?:on|at|to|pa|i) [a-z] ?\d))",
            rf"(?P<column3>{_LETTERS}(?=\d)|[a-z](?=[ .,/-] ?\d\d| \d{_NO_CARD}))[ .,/-]*(?P<row3>\d\d?)(?!\d)"
            r"(?:[/+-](?P<next_row>\d\d)\b(?![a-z]))?",
            rf"(?P<row4>\d\d(?= ?[a-z]\b)|\d(?=[a-z]\b)) ?(?P<column4>[a-z])\b(?![ .,/-]? ?\d\d| \d{_NO_CARD})",
            r"(?P<digits>\d+)(?:-?er(?:en)?\b)?",
            r"(?P<both>(?:both|beide|jeweils|begge) (?:nach |til )?)?(?P<word>[^\W\d_]+)",
            rf"(?P<sign>[{''.join(_SIGNS.values())}])",
        )
    )
)
_LINK = re.compile(_LINKS)
_ORIGINS = {word: step for word, (_, step) in _WAYS.items()} | {"top": UP, "bottom": DOWN}
# On a German keyboard the slash is over the 7, and it looks like a 1.
_RUN_TOGETHER = re.compile(r"([0-6])[17]?([0-6])")


def tokens_in(text: str) -> list[Token]:
    """Leaves out punctuation, and the small words that link a move's parts."""
    tokens: list[Token] = []
    for match in _TOKEN.finditer(text):
        tokens += _tokens(match, tokens[-1].part if tokens else Part.OTHER)
    return tokens


def _tokens(match: re.Match[str], previous: Part) -> Iterator[Token]:
    span = match.span()
    found = {name.rstrip("234"): text for name, text in match.groupdict().items() if text}
    word = found.get("word") or found.get("sign", "")
    if "column" in found:
        for row in filter(None, (found["row"], found.get("next_row"))):
            yield Token(Part.CELL, *span, cell=cell_named(f"{found['column']}{int(row)}"))
    elif slip := found.get("slip"):
        row = slip[1:].translate(str.maketrans("oil", "011", " "))
        yield Token(Part.CELL, *span, cell=cell_named(f"{slip[0]}{int(row)}"), is_slip=True)
    elif "origin" in found:
        across, down = _ORIGINS[found["origin"]]
        yield Token(Part.WAY, *span, step=(-across, -down))
    elif len(digits := found.get("digits", "")) == 1:
        yield Token(Part.NUMBER, *span, number=int(digits))
    elif card := _RUN_TOGETHER.fullmatch(digits):
        yield from (Token(Part.NUMBER, *span, number=int(half), is_slip=True) for half in card.groups())
    elif "both" in found:
        yield replace(_word(word, span, previous), is_for_both=True) if word in _WAYS else Token(Part.OTHER, *span)
    elif not ("link" in found or "smiley" in found or _LINK.fullmatch(word)):
        yield _word(word, span, previous)


def _word(word: str, span: tuple[int, int], previous: Part) -> Token:
    if word in _NUMBERS:
        return Token(Part.NUMBER, *span, number=_NUMBERS[word])
    if word in _WAYS:
        return Token(_WAYS[word][0], *span, step=_WAYS[word][1])
    if previous in (Part.CELL, Part.NUMBER, Part.AXIS) and (step := _misspelt_way(word)):
        return Token(Part.WAY, *span, step=step, is_slip=True)
    return Token(Part.OTHER, *span)


def _misspelt_way(typed: str) -> Step | None:
    if len(typed) < 2:
        return _INITIALS.get(typed)
    typed = typed.removeprefix("nach").removeprefix("til")
    near = (step for word, (_, step) in _WAYS.items() if len(word) > 2 and is_one_slip(typed, word))
    return next(near, None)
