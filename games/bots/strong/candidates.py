"""The moves that deserve a look ahead."""

from collections.abc import Callable, Iterator
from heapq import nlargest
from random import Random
from typing import NamedTuple

from games.bots.strong.layout import Layout, Tally, tally_of
from games.engine.pieces import Move
from games.engine.position import SeatView


class Candidate(NamedTuple):
    gain: float
    move: Move


def candidates(
    view: SeatView, layout: Layout, gain: Callable[[Move, Tally], float], most: int, chance: Random
) -> list[Candidate]:
    """Those that gain most at once, best first. They come from the engine, so each is legal."""
    tallied = [(move, layout.tally(move)) for move in view.legal_moves()] if view.grid else list(_openings(view))
    chance.shuffle(tallied)
    return nlargest(most, (Candidate(gain(move, tally), move) for move, tally in tallied), key=lambda one: one.gain)


def _openings(view: SeatView) -> Iterator[tuple[Move, Tally]]:
    """One of each kind, or the mirror images of a single opening would crowd out all others."""
    rules, seen = view.rules, set()
    for move in view.legal_moves():
        pieces = (sorted(number for _, number in laid) for laid in rules.split(move))
        distances = (
            (
                one.number,
                other.number,
                (one.cell.column - other.cell.column) ** 2 + (one.cell.row - other.cell.row) ** 2,
            )
            for one in move
            for other in move
        )
        crosses = sum(cell in rules.light_cells for cell, _ in move)
        kind = tuple(map(tuple, sorted(pieces))), tuple(sorted(distances)), crosses
        if kind not in seen:
            seen.add(kind)
            yield move, tally_of(view.score(move).sums, crosses)
