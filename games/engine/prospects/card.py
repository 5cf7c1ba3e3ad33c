"""The ways to move in the card game."""

from collections.abc import Collection
from functools import cache

from games.engine.card.deck import DECK
from games.engine.card.spots import CENTRE, single_cards, spots
from games.engine.cells import RIGHT
from games.engine.grid import HIGHEST_SUM, Grid
from games.engine.pieces import Piece, Placement, piece_of
from games.engine.prospects.ways import Sums, Ways, opening_sums, scoring

_CARDS = tuple(sorted(set(DECK)))


def ways(grid: Grid, kinds: Collection[Piece]) -> Ways:
    if not grid:
        return _openings()
    found: Ways = {}
    for rooms, spot in {(spot.first_room, spot.second_room, spot.room): spot for spot in spots(grid)}.items():
        for card, one, other, sums in _fitting(*rooms):
            if card in kinds and (key := ((card,), (sums, 0))) not in found:
                found[key] = Placement(spot.first, one), Placement(spot.second, other)
    return found


@cache
def _fitting(first_room: int, second_room: int, room: int) -> list[tuple[Piece, int, int, Sums]]:
    found = []
    for card in _CARDS:
        for one, other in dict.fromkeys((card, card[::-1])):
            sums = [HIGHEST_SUM - left for left in (first_room - one, second_room - other, room - one - other)]
            if max(sums) <= HIGHEST_SUM:
                found.append((card, one, other, scoring(sums)))
    return found


@cache
def _openings() -> Ways:
    """Any opening can be turned and shifted until its smaller card lies from the centre to the right."""
    found: Ways = {}
    for index, card in enumerate(_CARDS):
        first = Placement(CENTRE, card[0]), Placement(CENTRE.moved(RIGHT), card[1])
        for second in single_cards(dict(first), _CARDS[index:]):
            found.setdefault(((card, piece_of(second)), (opening_sums(first + second), 0)), first + second)
    return found
