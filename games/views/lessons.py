"""The examples on the rules page. The engine judges and scores each one, so that they cannot drift from the rules."""

from dataclasses import dataclass, replace

from django.utils.translation import get_language
from django.utils.translation import gettext as _

from games.engine.board.rules import BoardRules
from games.engine.card.rules import CardRules
from games.engine.drawing import Picture, picture
from games.engine.notation import read_move, write_laid
from games.engine.pieces import Hand, piece_of
from games.engine.position import Position, Rules
from games.engine.refusals import IllegalMove
from games.engine.sheet import Sheet
from games.notices import story


@dataclass(frozen=True)
class Lesson:
    move: str
    pieces: Hand
    picture: Picture
    verdict: str
    is_legal: bool
    after: Position


def lessons() -> dict[str, Lesson]:
    """Moves that follow each other go on one sheet, so that it fills up."""
    empty = _empty(CardRules())
    opening = _lesson(empty, "3/4 M50 right, 2/6 M51 right")
    twelve = _lesson(opening.after, "5/1 O50 up")
    eleven = _lesson(twelve.after, "3/2 L51 down")
    return {
        "opening": opening,
        "twelve": twelve,
        "too_much": _lesson(twelve.after, "2/1 L50 up"),
        "eleven": eleven,
        "zero": _lesson(eleven.after, "0/4 P50 down"),
        "super_bonus": _lesson(empty, "6/6 M50 right, 6/6 M51 right"),
    }


def board_lessons() -> dict[str, Lesson]:
    opening = _lesson(_empty(BoardRules()), "H8=4, I8=6, H7=3", is_close_up=False)
    turn = _lesson(opening.after, "J8=1, H6=5")
    return {
        "opening": opening,
        "turn": turn,
        "no_score": _lesson(turn.after, "I7=2, G8=1"),
        "cross": _lesson(turn.after, "I7=6, G8=1"),
    }


def _empty(rules: Rules) -> Position:
    return Position(rules, deal=(), sheets=(Sheet(),), hands=(), stacks=((),))


def _lesson(before: Position, typed: str, is_close_up: bool = True) -> Lesson:
    move = read_move(typed)
    laid = before.rules.split(move)
    pieces, layout = tuple(map(piece_of, laid)), before.layout + laid
    language = (get_language() or "en").partition("-")[0]
    shown = ", ".join(write_laid(piece, language) for piece in laid)
    drawn = picture(before.rules, layout, {cell for cell, _number in move}, margin=1, is_close_up=is_close_up)
    try:
        score = replace(before, hands=(pieces,)).score(move)
    except IllegalMove as refusal:
        return Lesson(shown, pieces, drawn, refusal.worded(_), is_legal=False, after=before)
    verdict = story.earnings(score.sums, score.points, score.super_bonus, story.crosses(before.rules, move))
    after = replace(before, sheets=(score.sheet,), layout=layout)
    return Lesson(shown, pieces, drawn, verdict, is_legal=True, after=after)
