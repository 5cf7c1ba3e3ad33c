"""What speaks against playing a move, and the move to ask about instead."""

import re
from itertools import pairwise

from games.engine.notation import LONGEST_MOVE, move_in
from games.engine.pieces import Move
from games.engine.typed.reading import possible_move
from games.engine.typed.spelling import folded, phrases
from games.engine.typed.wording import doubts_a_move, runs_into_a_move, runs_on_from_a_move, sentences_in
from games.inbox.parsing.letter import OwnLine, Zone, paragraphs_of
from games.inbox.parsing.lines import Line

MOST_ATTEMPTS = 20

Guess = tuple[Move, str]
"""A move, and the text that it was read from."""

_CORRECTION = phrases("actually, rather, meant?, better, make that, lieber, doch, besser, meinte, heller, mente, bedre")
_MAY_NAME_A_CELL = re.compile(r"[a-z][ .,/-]*\d|\d ?[a-z]", re.IGNORECASE)
# A disclaimer under a signature is full of "not" and "if".
_LONGEST_AFTERTHOUGHT = 120
_ATTEMPT = re.compile(
    r"\b[0-6] ?[/-] ?[0-6]\b[ ,]*(?:(?:on|at|to|auf|på) )?[a-z]{1,2} ?[0-9]{1,2}\b"
    r"|\b[a-z]{1,2}[0-9]{1,2}(?: ?[=:] ?[0-9]\b|[ ,]+[0-6] ?[/-] ?[0-6]\b)|^[0-6] ?/ ?[0-6]\b(?!/)"
    r"|^(?:[1-6] (?:(?:on|at|to|auf|på) )?[a-o][0-9]{1,2}|[a-o][0-9]{1,2}[ -][1-6])(?:$|[ ,;])",
    re.IGNORECASE,
)


def is_move_in_doubt(letter: list[OwnLine]) -> bool:
    """A move is part of a longer sentence, is asked about or taken back, or has a rival."""
    if any(belongs_to_a_sentence(*pair) for pair in pairwise(letter)):
        return True
    played = {placement for line in letter for placement in line.move or ()}
    if any(not played.issuperset(move) for move, _ in _guesses([line for line in _other(letter) if not line.game])):
        return True
    first = next(index for index, line in enumerate(letter) if line.move)
    # A `no` above the move answers our question. Below it, it takes the move back.
    start = [line for line in letter[:first] if not line.command] + letter[first:]
    return any(doubts_a_move(sentence) for text in _remarks(start) for sentence in sentences_in(folded(text)))


def belongs_to_a_sentence(above: OwnLine, below: OwnLine) -> bool:
    """Whether one of two lines is a move, and the other the start or the rest of its sentence."""
    if below.move and not above.move and below.game is None:
        is_joined = not below.follows_gap or above.text.endswith(":")
        is_answer = above.command is not None and above.command.name != "say"
        return is_joined and not is_answer and runs_into_a_move(folded(above.text))
    if above.move and not below.is_request and not below.follows_gap and below.game is None:
        return not above.is_finished and below.text[0].islower() and runs_on_from_a_move(folded(below.text))
    return False


def guess_in(letter: list[OwnLine], found: list[tuple[int | None, Move]]) -> Guess | None:
    """A move that stands alone comes before one in a sentence, unless that sentence corrects it."""
    other = _other(letter)
    guesses = _guesses(other)
    if len(found) == 1:
        corrections = (guess for guess in guesses if _CORRECTION.search(folded(guess[1])))
        return next(corrections, (found[0][1], next(line.text for line in letter if line.move)))
    if found:
        return None
    # A sentence may be wrapped in the middle of its move.
    whole = _guesses([OwnLine(" ".join(line.text for line in other if line.zone is Zone.BODY))])
    return max(guesses + whole, key=lambda guess: len(guess[0]), default=None)


def guess_below_quote(lines: list[Line]) -> Guess | None:
    """A move with no label after the start of our own mail, where nothing shows the end of the quote."""
    start = max((index for index, line in enumerate(lines) if line.holds_marker), default=len(lines))
    filled = [line for line in lines[start:] if line.text][-MOST_ATTEMPTS:]
    typed = [
        line.text
        for above, line in pairwise(filled)
        if line.is_history and move_in(line.text) and not above.text.endswith((":", ","))
    ]
    move = move_in(" ".join(typed)) or (move_in(typed[-1]) if typed else None)
    return (move, " ".join(typed)) if move else None


def first_attempt(letter: list[OwnLine]) -> str:
    """The first line that looks like part of a move."""
    return next((line.text for line in letter if _ATTEMPT.search(line.text)), "")


def _other(letter: list[OwnLine]) -> list[OwnLine]:
    return [line for line in letter if not line.is_request]


def _guesses(lines: list[OwnLine]) -> list[Guess]:
    guesses = []
    for line in [line for line in lines if _MAY_NAME_A_CELL.search(line.text)][:MOST_ATTEMPTS]:
        move = possible_move(line.text[: 2 * LONGEST_MOVE])
        # One number beside one cell is as likely a room or a road.
        if move and (len(move) > 1 or (line.zone is Zone.BODY and _ATTEMPT.search(line.text))):
            guesses.append((move, line.text))
    return guesses


def _remarks(letter: list[OwnLine]) -> list[str]:
    """Each paragraph without its moves."""
    remarks = []
    for paragraph in paragraphs_of(letter):
        lines = [line for line in paragraph if not line.move and not line.game]
        text = " ".join(line.text for line in lines)
        if lines and (lines[0].zone is Zone.BODY or len(text) <= _LONGEST_AFTERTHOUGHT):
            remarks.append(text[: 10 * LONGEST_MOVE])
    return remarks
