"""Moves as people type them, and in canonical form."""

import re
import unicodedata

from games.engine.cells import DOWN, LEFT, RIGHT, UP, Cell, Step, cell_named
from games.engine.pieces import Laid, Move, Placement
from games.engine.refusals import Unreadable, gettext_noop
from games.engine.typed.reading import certain_move

LONGEST_MOVE = 400

_WAYS = (RIGHT, LEFT, DOWN, UP)
DIRECTION_WORDS = {
    "en": ("right", "left", "down", "up"),
    "de": ("rechts", "links", "runter", "hoch"),
    "nb": ("høyre", "venstre", "ned", "opp"),
}
"""As we write them. All are read, whatever the writer's language."""

# Single letters are English alone: `u` would be both up and unten.
_OTHER_SPELLINGS = (
    ("r", "l", "d", "u"),
    ("→", "←", "↓", "↑"),
    ("nach rechts", "nach links", "nach unten", "nach oben"),
    ("til høyre", "til venstre", "nedover", "oppover"),
    ("hoyre", "venstre", "unten", "oben"),
    ("hoeyre", "venstre", "abwärts", "rauf"),
)
_STEP_BY_WORD = {
    word: step
    for words in (*DIRECTION_WORDS.values(), *_OTHER_SPELLINGS)
    for word, step in zip(words, _WAYS, strict=True)
}

_CELL = r"[a-z]{1,3}[0-9]{1,3}"
_NUMBER = r"[0-9]{1,2}"
_DIRECTION = "|".join(sorted(_STEP_BY_WORD, key=len, reverse=True))
_ENTRY = re.compile(
    rf"(?:(?P<cell>{_CELL}) ?[=:] ?(?P<number>{_NUMBER})"
    rf"|(?P<first>{_NUMBER}) ?[/-] ?(?P<second>{_NUMBER})[ ,]*(?P<anchor>{_CELL})[ ,]*(?P<direction>{_DIRECTION}))"
    r"(?:[ ,;.!]+|$)"
)
_LOOK_ALIKES = str.maketrans({"\N{FRACTION SLASH}": "/", "\N{DIVISION SLASH}": "/", "\N{MINUS SIGN}": "-"})


def tidy(text: str) -> str:
    """Undoes what keyboards and mail programs do to a line: glyphs for fractions, dashes, odd and invisible spaces."""
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text).translate(_LOOK_ALIKES)
        categories = ((character, unicodedata.category(character)) for character in text)
        text = "".join("-" if kind == "Pd" else character for character, kind in categories if kind != "Cf")
    return " ".join(text.split())


def read_move(text: str) -> Move:
    """Reads any typed form. The text must be one whole move, with only harmless words round it."""
    if len(text) > LONGEST_MOVE:
        raise Unreadable(gettext_noop("A move is at most {limit} characters long."), limit=LONGEST_MOVE)
    typed = tidy(text)
    if not typed.lstrip(", "):
        raise Unreadable(gettext_noop("The move is empty. Write it like 3/5 M50 down, or cell by cell like H8=3 H9=4."))
    move = _in_notation(typed.lower().lstrip(", ")) or certain_move(typed)
    if move is None:
        sentence = gettext_noop("“{text}” is not a move. Write it like 3/5 M50 down, or cell by cell like H8=3 H9=4.")
        raise Unreadable(sentence, text=typed if len(typed) <= 60 else f"{typed[:60]}…")
    return move


def move_in(text: str) -> Move | None:
    """As `read_move`, but None for what is no move."""
    try:
        return read_move(text)
    except Unreadable:
        return None


def write_move(move: Move) -> str:
    """The canonical form: `M50=3 M51=5`."""
    return " ".join(f"{cell}={number}" for cell, number in move)


def write_laid(laid: Laid, language: str = "en") -> str:
    """One piece in the form that is easiest to read: `3/5 M50 down` for a card, `H8=3` for a tile."""
    if len(laid) == 1:
        return write_move(laid)
    first, second = laid
    direction = DIRECTION_WORDS[language][_WAYS.index(_step(first.cell, second.cell))]
    return f"{first.number}/{second.number} {first.cell} {direction}"


def _in_notation(line: str) -> Move | None:
    """The forms that we write ourselves. Any number and any cell will do, so that the rules can say what is wrong."""
    move: list[Placement] = []
    start = 0
    while start < len(line):
        entry = _ENTRY.match(line, start)
        if entry is None:
            return None
        move += _placements(entry)
        start = entry.end()
    return tuple(move)


def _placements(entry: re.Match[str]) -> list[Placement]:
    if entry["cell"]:
        return [Placement(cell_named(entry["cell"]), int(entry["number"]))]
    anchor = cell_named(entry["anchor"])
    other = anchor.moved(_STEP_BY_WORD[entry["direction"]])
    return [Placement(anchor, int(entry["first"])), Placement(other, int(entry["second"]))]


def _step(start: Cell, end: Cell) -> Step:
    return end.column - start.column, end.row - start.row
