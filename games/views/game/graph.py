"""The totals of a game, move by move, as the coordinates of a drawing."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count

from django.utils.translation import gettext as _

from games.engine.position import Turn

LEFT, RIGHT, TOP, BOTTOM = 34, 380, 12, 176
"""The edges of the plot, in the view box of `graph.html`."""
MOST_TICKS = 6


@dataclass(frozen=True)
class Curve:
    name: str
    total: int
    points: str


@dataclass(frozen=True)
class Graph:
    curves: list[Curve]
    totals: list[tuple[int, list[int]]]
    """After each move."""
    point_ticks: list[tuple[int, int]]
    move_ticks: list[tuple[int, int]]
    """Like `point_ticks`, each label with its coordinate."""
    cursor: int


def score_graph(turns: Sequence[Turn], names: Sequence[str], number: int) -> Graph | None:
    if not turns:
        return None
    after = [turn.laid.totals + ([turn.top.score.sheet.total] if turn.top else []) for turn in turns]
    if turns[0].top:
        names = [*names, _("Top moves")]
    totals = [[0] * len(names), *after]
    highest = max(1, *totals[-1])

    def x(move: int) -> int:
        return round(LEFT + (RIGHT - LEFT) * move / len(turns))

    def y(points: int) -> int:
        return round(BOTTOM - (BOTTOM - TOP) * points / highest)

    curves = [
        Curve(name, totals[-1][seat], " ".join(f"{x(move)},{y(each[seat])}" for move, each in enumerate(totals)))
        for seat, name in enumerate(names)
    ]
    return Graph(
        curves,
        list(enumerate(totals))[1:],
        [(points, y(points)) for points in _ticks(highest)],
        [(move, x(move)) for move in _ticks(len(turns))],
        x(number),
    )


def _ticks(highest: int) -> range:
    steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    return range(0, highest + 1, next(step for step in steps if highest // step < MOST_TICKS))
