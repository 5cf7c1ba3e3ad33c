"""The move in a tidied text: the one that it surely gives, or the one that it may mean."""

import re

from games.engine.pieces import Move
from games.engine.typed.courtesies import PHONE_SIGNATURE, names_in
from games.engine.typed.grammar import Phrase, phrase_of, phrase_within, runs_in
from games.engine.typed.spelling import folded, phrases
from games.engine.typed.tokens import Part, Token, tokens_in
from games.engine.typed.wording import is_harmless

_GLUED = re.compile(r"(?<=[a-zäöüøå]{2})(?=[A-Z](?:\d|[a-z]|G\b))")
_RULED_OUT = re.compile(rf"{phrases('not, nicht, ikke, statt, anstatt, instead of, i stedet for').pattern}\W*$")


def certain_move(typed: str) -> Move | None:
    """One whole move, with only harmless words round it."""
    if not any(map(str.isdigit, typed)):
        return None
    text = _prepared(typed)
    runs = [run for run in runs_in(tokens_in(text)) if any(token.part is Part.CELL for token in run)]
    phrase = phrase_of(runs[0]) if len(runs) == 1 else None
    if phrase is None or phrase.has_slip or "?" in text[phrase.start : phrase.end]:
        return None
    return phrase.move if is_harmless(text[: phrase.start], text[phrase.end :], names_in(typed)) else None


def possible_move(typed: str) -> Move | None:
    """The first move among any words, slips of the finger and all. One that is ruled out comes last."""
    text = _prepared(typed)
    found = [phrase for phrase in map(phrase_within, runs_in(tokens_in(text))) if phrase]

    def unlikeliness(phrase: Phrase) -> tuple[bool, bool]:
        return len(phrase.move) == 1, bool(_RULED_OUT.search(text[: phrase.start]))

    return min(found, key=unlikeliness).move if found else None


def parts_in(typed: str) -> list[Token]:
    """The numbers, cells and ways, whether or not they make a move."""
    return [token for run in runs_in(tokens_in(_prepared(typed))) for token in run]


def is_fragment(typed: str) -> bool:
    """Some parts of a move with only harmless words round them, as when it is spread over several lines."""
    text = _prepared(typed)
    runs = runs_in(tokens_in(text))
    return len(runs) == 1 and is_harmless(text[: runs[0][0].start], text[runs[0][-1].end :], set())


def _prepared(typed: str) -> str:
    text = PHONE_SIGNATURE.sub(" ", folded(_GLUED.sub(" ", typed)))
    return " ".join(text.replace("_", " ").split())
