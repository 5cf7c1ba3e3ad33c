"""What a move is worth: how much it adds to the total that a sheet can expect at the end of the game."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from itertools import accumulate, chain, count, repeat
from math import comb, prod
from operator import mul

from games.bots.strong.layout import CROSS, Tally, sums_of
from games.engine.grid import Line
from games.engine.position import Rules
from games.engine.sheet import Sheet, row_bonus

Worth = Callable[[Tally], float]

NEGLIGIBLE = 0.005


@dataclass(frozen=True)
class Pace:
    """How a sheet fills in good play."""

    boxes: tuple[float, float, float]
    """For each column, the chance of a box in one turn."""
    points: tuple[float, float, float]
    """The mean of such a box."""
    crosses: float = 0.0


def worth_on(sheet: Sheet, rules: Rules, pace: Pace, turns: int) -> Worth:
    """For a player who has so many turns after this one. With none, a move is worth its points."""
    before = expected_total(sheet, pace, turns)

    @cache
    def worth(tally: Tally) -> float:
        new = _entries(rules, tally)
        columns = tuple(old + box for old, box in zip(sheet.columns, new.columns, strict=True))
        after = Sheet(columns, sheet.crosses + tally // CROSS, sheet.super_bonus + new.super_bonus)
        return expected_total(after, pace, turns) - before

    return worth


def expected_total(sheet: Sheet, pace: Pace, turns: int) -> float:
    """Takes the columns and the crosses to grow independently, so the column that lags earns the bonuses."""
    factors = [2.0] * sheet.crosses + [1 + chance for chance in _chances(pace.crosses, turns)]
    total, filled = float(sheet.super_bonus), []
    for column, rate, points in zip(sheet.columns, pace.boxes, pace.points, strict=True):
        chances = _chances(rate, turns)
        boxes = chain(column, map(mul, chances, repeat(points)))
        total += sum(map(mul, boxes, chain(factors, repeat(1.0)), strict=False))
        filled.append((1.0,) * len(column) + chances)
    return total + sum(map(prod, zip(*filled, map(row_bonus, count()), chain(factors, repeat(1.0)), strict=False)))


@cache
def _chances(rate: float, turns: int) -> tuple[float, ...]:
    """Of at least one more entry, at least two more, and so on."""
    exactly = (comb(turns, hits) * rate**hits * (1 - rate) ** (turns - hits) for hits in range(turns))
    return tuple(1 - fewer for fewer in accumulate(exactly) if 1 - fewer > NEGLIGIBLE)


def _entries(rules: Rules, tally: Tally) -> Sheet:
    """The boxes and the super bonus that the rules give for these sums."""
    return rules.score(Sheet(), (), tuple(Line((), (total,)) for total in sums_of(tally))).sheet
