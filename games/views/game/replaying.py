"""What `games/game/replay.html` needs. It starts from the engine's turns, so it serves any record."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from django.utils.translation import gettext as _

from games.engine.drawing import Picture, picture
from games.engine.pieces import Hand, Move, Piece, piece_of
from games.engine.position import Position, Turn
from games.engine.sheet import Sheet
from games.engine.top import is_same_move
from games.lib.errors import NotFound
from games.notices.story import spoken, top_told
from games.views.game.choices import Scored
from games.views.game.graph import score_graph


@dataclass(frozen=True)
class Held:
    piece: Piece
    is_played: bool


@dataclass(frozen=True)
class Sitter:
    label: str
    sheet: Sheet
    hand: list[Held]


@dataclass(frozen=True)
class Told:
    sentence: str
    number: int | None = None
    """Of the move. None for anything else that happened."""


def replay_context(
    turns: Sequence[Turn],
    start: Position,
    names: Sequence[str],
    url_of: Callable[[int], str],
    number: int,
    *,
    has_hands: bool = True,
    story: Sequence[Told] | None = None,
    instead: Move | None = None,
    shows_top: bool = False,
) -> dict[str, Any]:
    """The page after the move with this number, where 0 is the start. Raises `NotFound` for a move past the last.

    `start` matters only without turns. `instead` is a move to show in place of the one that was played.
    A solo shows the player's move where they laid it, unless it `shows_top`.
    The hands are those from before the move, so that the reader sees the choice.
    """
    if not 0 <= number <= len(turns):
        raise NotFound("not_found", _("This game has no move {number}.").format(number=number))
    turn = turns[number - 1] if number else None
    about_top = _about_top(turn) if turn else {}
    shows_top = shows_top and bool(about_top) and not instead
    if turn:
        turn = _on_table(turn.before.play(instead, turn.placed) if instead else turn, shows_top)
    before, shown = (turn.before, turn.laid) if turn else (turns[0].before if turns else start,) * 2
    scored = _scored(turn) if turn else None
    laid = [piece_of(each) for each in scored.pieces] if scored else []
    hands = before.hands if has_hands else ((),) * len(names)
    seats = [
        Sitter(name, shown.sheets[seat], _held(hands[seat], laid if turn and seat == turn.seat else []))
        for seat, name in enumerate(names)
    ]
    return {
        "number": number,
        "last_move": len(turns),
        "names": " · ".join(names),
        "round": shown.round + 1,
        "rounds": len(shown.deal),
        "steps": {
            "first": url_of(0) if number else None,
            "previous": url_of(number - 1) if number else None,
            "next": url_of(number + 1) if number < len(turns) else None,
            "last": url_of(len(turns)) if number < len(turns) else None,
        },
        "picture": _steady_picture(shown, turn, turns),
        "scored": scored,
        "spoken": spoken(shown.rules, turn.move) if turn else "",
        "is_instead": bool(turn and instead),
        "shows_top": shows_top,
        **about_top,
        "mover": seats[turn.seat] if turn else None,
        "seats": seats,
        "has_hands": has_hands,
        # Templates call these, so a step, which leaves them out, does not pay for them.
        "urls": lambda: [url_of(each) for each in range(len(turns) + 1)],
        "graph": lambda: score_graph(turns, names, number),
        "story": lambda: [(told, told.number and url_of(told.number)) for told in story or _story(turns, names)],
    }


def _about_top(turn: Turn) -> dict[str, Any]:
    if turn.top is None:
        return {}
    rules, top = turn.before.rules, turn.top
    return {
        "top_told": top_told(rules, turn.move, top.move, top.score.points),
        "top_differs": not is_same_move(rules, turn.move, top.move),
    }


def _on_table(turn: Turn, shows_top: bool) -> Turn:
    """In a solo, with one of its two moves as the move that was both scored and laid."""
    if turn.top is None:
        return turn
    before = turn.before
    if shows_top:
        return replace(
            turn, move=turn.top.move, score=turn.top.score, before=replace(before, sheets=(before.top_sheet,))
        )
    return replace(turn, laid=replace(turn.laid, layout=before.layout + before.rules.split(turn.move)))


def _scored(turn: Turn) -> Scored:
    return Scored(turn.before.rules.split(turn.move), turn.score, turn.before.sheets[turn.seat])


def _story(turns: Sequence[Turn], names: Sequence[str]) -> list[Told]:
    return [
        Told(
            _("{name} laid {move}: {earnings}.").format(
                name=names[turn.seat],
                move=spoken(turn.before.rules, turn.move),
                earnings=_scored(turn).earnings,
            ),
            number,
        )
        for number, turn in enumerate(turns, 1)
    ]


def _steady_picture(shown: Position, turn: Turn | None, turns: Sequence[Turn]) -> Picture:
    """As large as the round's last layout, so that the pieces stay put from one move to the next."""
    layouts = [each.laid.layout for each in turns if each.laid.round == shown.round]
    later = [laid for laid in (layouts[-1] if layouts else ()) if laid not in shown.layout]
    new = {cell for cell, _number in turn.move} if turn else set()
    whole = picture(shown.rules, (*later, *shown.layout), new, margin=1)
    rows = [
        (row, [each if each.cell in shown.grid else replace(each, number=None, joined_side=None) for each in squares])
        for row, squares in whole.rows
    ]
    return replace(whole, rows=rows)


def _held(hand: Hand, laid: list[Piece]) -> list[Held]:
    """Of two equal pieces, only as many are marked as were laid."""
    return [Held(piece, hand[:index].count(piece) < laid.count(piece)) for index, piece in enumerate(hand)]
