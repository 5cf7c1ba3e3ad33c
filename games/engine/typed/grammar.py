"""Joins numbers, cells and ways into moves.

    move  = piece+
    piece = tile | card
    tile  = a number and a cell, in either order
    card  = two numbers, with a cell and a way or with two cells, in any order

The first number always lies on the first cell. Tokens that can be read as two different moves are none.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from games.engine.pieces import Move, Placement
from games.engine.typed.tokens import Part, Token

MOST_PARTS = 14

_TILE = "NC|CN"
_CARD = "NNC[WS]|CNN[WS]|NNWC|WNNC|CWNN|WCNN|NCN[WS]|NCWN|CNWN"
_CARD_ON_TWO_CELLS = "NNCCW?|CCNNW?|NNCWC|NNWCC|NCNCW|NCNWC"
_PIECE = re.compile(f"{_TILE}|{_CARD}|{_CARD_ON_TWO_CELLS}")
_NAMED_FIRST = re.compile("NN(?:NCNC|CNCN|NCN[WS]|NCW)")
_TWO_CARDS_ONE_WAY = re.compile("NNCNNCW|CNNCNNW")
_WAYS = (Part.WAY, Part.AXIS, Part.SIDE)


@dataclass(frozen=True)
class Phrase:
    """A move, and where in the text it stands."""

    move: Move
    start: int
    end: int
    has_slip: bool


def runs_in(tokens: list[Token]) -> list[list[Token]]:
    """The stretches that no other word breaks."""
    groups = groupby(tokens, key=lambda token: token.part is Part.OTHER)
    runs = (_with_a_way_each(_with_one_way(_without_pointers(list(run)))) for is_other, run in groups if not is_other)
    return [run for run in runs if run]


def phrase_of(run: Sequence[Token]) -> Phrase | None:
    """The move that all of these tokens make."""
    if len(run) > MOST_PARTS:
        return None
    # A move may be said twice over, in two forms.
    moves = {frozenset(move): tuple(dict.fromkeys(move)) for move in _readings(run)}
    if len(moves) != 1:
        return None
    return Phrase(moves.popitem()[1], run[0].start, run[-1].end, any(token.is_slip for token in run))


def phrase_within(run: Sequence[Token]) -> Phrase | None:
    """The longest move among stray tokens. One number beside one cell would be chance."""
    run = run[:MOST_PARTS]
    parts = (run[start : start + size] for size in range(len(run), 3, -1) for start in range(len(run) - size + 1))
    return phrase_of(run) or next(filter(None, map(phrase_of, parts)), None)


def _readings(run: Sequence[Token]) -> Iterator[Move]:
    shape = _shape(run)
    for size in range(2, min(len(run), 6) + 1):
        piece = None
        if _PIECE.fullmatch(shape, 0, size):
            piece = _piece(run[:size])
        elif _NAMED_FIRST.fullmatch(shape, 0, size):
            piece = _named_first(run[:2], run[2:size])
        if piece and size == len(run):
            yield piece
        elif piece:
            yield from (piece + rest for rest in _readings(run[size:]))


def _piece(tokens: Sequence[Token]) -> Move | None:
    numbers = [token.number for token in tokens if token.part is Part.NUMBER]
    cells = [token.cell for token in tokens if token.part is Part.CELL]
    if way := next((token for token in tokens if token.part in _WAYS), None):
        if len(cells) == 1:
            cells.append(cells[0].moved(way.step))
        elif cells[1] != cells[0].moved(way.step) and not (
            way.part is Part.AXIS and cells[0] == cells[1].moved(way.step)
        ):
            return None
    return tuple(map(Placement, cells, numbers, strict=False))


def _named_first(card: Sequence[Token], rest: Sequence[Token]) -> Move | None:
    """`3/5 with the 5 on M50 down`, and `3/5: 3 on M50, 5 on M51`."""
    if len(rest) == 3:
        rest = [*rest, card[1] if rest[0].number == card[0].number else card[0]]
    piece = _piece(rest)
    is_that_card = piece and sorted(number for _, number in piece) == sorted(token.number for token in card)
    return piece if is_that_card else None


def _shape(tokens: Sequence[Token]) -> str:
    return "".join(token.part for token in tokens).replace(Part.AXIS, Part.WAY)


def _without_pointers(run: list[Token]) -> list[Token]:
    """An arrow is a way only where a card lacks one: not in `3/5 -> M50`, nor in `3/5 M50 -> down`."""
    kept: list[Token] = []
    for index, token in enumerate(run):
        if token.part is not Part.ARROW:
            kept.append(token)
        elif _shape(kept[-3:]) in ("NNC", "CNN") and _shape(run[index + 1 : index + 2]) in ("", "N"):
            kept.append(replace(token, part=Part.WAY))
    return kept


def _with_a_way_each(run: list[Token]) -> list[Token]:
    """`3/5 M50 and 2/3 N50, both down`. Without “both” that is only likely."""
    if _TWO_CARDS_ONE_WAY.fullmatch(_shape(run)):
        return [*run[:3], replace(run[-1], is_slip=not run[-1].is_for_both), *run[3:]]
    return [replace(token, is_slip=True) if token.is_for_both else token for token in run]


def _with_one_way(run: list[Token]) -> list[Token]:
    """`vertically up` and `down ↓` each name one way."""
    kept: list[Token] = []
    for token in run:
        if kept and kept[-1].part in _WAYS and token.part in _WAYS:
            first = kept[-1]
            vague, exact = (first, token) if first.part is Part.AXIS else (token, first)
            if vague.step == exact.step or (vague.part is Part.AXIS and vague.step == tuple(map(abs, exact.step))):
                kept[-1] = replace(exact, start=first.start, end=token.end, is_slip=first.is_slip or token.is_slip)
                continue
        kept.append(token)
    return kept
