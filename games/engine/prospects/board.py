"""The ways to move in the board game."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from functools import cache
from itertools import combinations_with_replacement, product

from games.engine.board.bag import TILES
from games.engine.board.cells import CELLS, LIGHT_CELLS
from games.engine.board.fits import openings
from games.engine.board.rules import OPENING_TILES
from games.engine.cells import DOWN, LEFT, RIGHT, UP, Cell
from games.engine.grid import HIGHEST_SUM, SCORING_SUMS, Grid, frontier, sum_beyond
from games.engine.pieces import Hand, Piece, Placement
from games.engine.prospects.ways import Effect, Ways, opening_sums, scoring, sums_around

_NUMBERS = sorted({number for (number,) in TILES})

Link = tuple[Cell, Cell]
"""Two free cells that would be in one line, the upper or left one first."""


def ways(grid: Grid, kinds: Collection[Piece]) -> Ways:
    """Tiles in different lines score apart, so only the few pairs in one line are tried as pairs."""
    if not grid:
        return _openings()
    edge = sorted(frontier(grid) & CELLS)
    links = dict.fromkeys(_links(grid, edge))
    around = {cell: sums_around(grid, cell) for cell in {*edge, *(cell for link in links for cell in link)}}
    found = _apart({cell: around[cell] for cell in edge}, links, kinds)
    for first, second in links:
        along, step = (0, RIGHT) if first.row == second.row else (1, DOWN)
        shared = around[first][along] + sum_beyond(grid, second, step)
        beside = around[first][1 - along], around[second][1 - along]
        for one, other, key in _in_one_line(shared, *beside, first in LIGHT_CELLS, second in LIGHT_CELLS):
            if key not in found:
                found[key] = Placement(first, one), Placement(second, other)
    return found


def _apart(edge: dict[Cell, tuple[int, int]], links: Collection[Link], kinds: Collection[Piece]) -> Ways:
    """Single tiles, and pairs that share no line."""
    alone: dict[tuple[int, Effect], list[Cell]] = defaultdict(list)
    for cell, around in edge.items():
        for number, effect in _alone(*around, cell in LIGHT_CELLS):
            if (number,) in kinds:
                alone[number, effect].append(cell)
    found: Ways = {(((number,),), effect): (Placement(cells[0], number),) for (number, effect), cells in alone.items()}
    for ((one, effect), firsts), ((other, more), seconds) in combinations_with_replacement(sorted(alone.items()), 2):
        if (key := (((one,), (other,)), _both(effect, more))) not in found:
            for first, second in product(firsts, seconds):
                if first != second and (first, second) not in links and (second, first) not in links:
                    found[key] = Placement(first, one), Placement(second, other)
                    break
    return found


def _links(grid: Grid, edge: list[Cell]) -> Iterator[Link]:
    for cell, step in product(edge, (LEFT, RIGHT, UP, DOWN)):
        other = cell.moved(step)
        while other in grid:
            other = other.moved(step)
        if other in CELLS:
            yield min(cell, other), max(cell, other)


def _fits(is_light: bool, *sums: int) -> bool:
    return (SCORING_SUMS[0] if is_light else 0) <= max(sums) <= HIGHEST_SUM


@cache
def _alone(across: int, down: int, is_light: bool) -> list[tuple[int, Effect]]:
    return [
        (number, (scoring((across + number, down + number)), int(is_light)))
        for number in _NUMBERS
        if _fits(is_light, across + number, down + number)
    ]


@cache
def _both(one: Effect, other: Effect) -> Effect:
    return scoring(one[0] + other[0]), one[1] + other[1]


@cache
def _in_one_line(
    shared: int, beside_first: int, beside_second: int, is_first_light: bool, is_second_light: bool
) -> list[tuple[int, int, tuple[Hand, Effect]]]:
    found: list[tuple[int, int, tuple[Hand, Effect]]] = []
    for one, other in product(_NUMBERS, repeat=2):
        line, first, second = shared + one + other, beside_first + one, beside_second + other
        if _fits(is_first_light, line, first) and _fits(is_second_light, line, second):
            effect = scoring((line, first, second)), is_first_light + is_second_light
            found.append((one, other, (((min(one, other),), (max(one, other),)), effect)))
    return found


@cache
def _openings() -> Ways:
    found: Ways = {}
    for hand in combinations_with_replacement([(number,) for number in _NUMBERS], OPENING_TILES):
        for move in openings(hand):
            found.setdefault((hand, (opening_sums(move), sum(cell in LIGHT_CELLS for cell, _ in move))), move)
    return found
