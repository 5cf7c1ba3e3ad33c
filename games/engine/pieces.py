"""Cards and tiles, in a hand and on the table."""

from collections.abc import Iterable
from typing import NamedTuple

from games.engine.cells import Cell

Piece = tuple[int, ...]
"""The two numbers of a card, smaller first, or the one number of a tile."""

Hand = tuple[Piece, ...]


class Placement(NamedTuple):
    cell: Cell
    number: int


Move = tuple[Placement, ...]
"""The new cells of a turn. In the card game each two in a row are one card."""

Laid = tuple[Placement, ...]
"""One piece on the table."""


def piece_of(laid: Laid) -> Piece:
    return tuple(sorted(number for _, number in laid))


def piece_name(piece: Piece) -> str:
    return "/".join(map(str, piece))


def piece_named(name: str) -> Piece:
    return tuple(sorted(map(int, name.split("/"))))


def without(pieces: Iterable[Piece], taken: Iterable[Piece]) -> Hand:
    """Takes out the first copy of each, and keeps the order of the rest."""
    left = list(pieces)
    for piece in taken:
        left.remove(piece)
    return tuple(left)
