"""Where a rating's history lies in a picture. Pure."""

from collections.abc import Sequence
from dataclasses import dataclass

STEPS = (10, 25, 50, 100, 250, 500, 1000, 2500)
MOST_BANDS = 4


@dataclass(frozen=True)
class Graph:
    """In a square of 100, which the page stretches."""

    line: str
    levels: tuple[tuple[int, str], ...]
    """Each round rating that has a grid line, with its height."""


def draw(points: Sequence[tuple[int, int]], ceiling: int | None = None) -> Graph:
    """From two or more pairs of games played and rating. No grid line lies above the ceiling, a multiple of 100."""
    values = [min(value, ceiling - 1) if ceiling else value for _games, value in points]
    low, high = min(values), max(values)
    step = next(step for step in STEPS if high // step - low // step < MOST_BANDS)
    bottom, top = low // step * step, (high // step + 1) * step
    first, span = points[0][0], max(points[-1][0] - points[0][0], 1)

    def height(value: int) -> str:
        return f"{100 * (top - value) / (top - bottom):.1f}"

    return Graph(
        " ".join(f"{100 * (games - first) / span:.1f},{height(value)}" for games, value in points),
        tuple((level, height(level)) for level in range(bottom, top + 1, step)),
    )
