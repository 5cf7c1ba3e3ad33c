"""The search for the cheapest division into groups. Players are known only by their place, from 0.

The problem is NP-hard. Swaps find a good division of any field, and a search through all divisions then improves it
for a small one. Effort is counted in steps, not seconds, so that every machine finds the same tables.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import combinations
from math import comb, inf

EXACT_PLAYERS = 16
"""Up to here the search always runs to its end, so the division is the cheapest there is."""
SEARCHED_PLAYERS = 32
SEARCH_STEPS = 300_000
NEARBY_GROUPS = 8
ESCAPE_STEPS = 300_000


@dataclass(frozen=True)
class Costs:
    together: Sequence[Sequence[int]]
    """For two players in one group. Symmetric, and never negative."""
    short: Sequence[int]
    """For a player in a group below the full size."""
    full_size: int
    repeat: int
    """Costs from here up mean a repeat meeting."""

    def of(self, group: Sequence[int]) -> int:
        pairs = sum(self.together[a][b] for a, b in combinations(group, 2))
        return pairs + (sum(self.short[place] for place in group) if len(group) < self.full_size else 0)


def cheapest_groups(start: Sequence[Sequence[int]], costs: Costs) -> list[list[int]]:
    """Groups of the same sizes as `start`, which is kept where nothing is cheaper."""
    division = _Division(start, costs)
    division.descend()
    if division.total >= costs.repeat and len(start) > 1 and len(costs.short) > EXACT_PLAYERS:
        division = _Division(division.escape(), costs)
        division.descend()
    # Where the cheapest pairs alone add up to the total, as in round 1, there is nothing to search for.
    if len(costs.short) > SEARCHED_PLAYERS or division.total == _floor(division.groups, costs):
        return division.groups
    return _Search(division.groups, costs).run()


def _floor(groups: Sequence[Sequence[int]], costs: Costs) -> int:
    pairs = sorted(costs.together[a][b] for a, b in combinations(range(len(costs.short)), 2))
    return sum(pairs[: sum(comb(len(group), 2) for group in groups)])


class _Division:
    """Groups that improve by two players changing places."""

    def __init__(self, groups: Iterable[Sequence[int]], costs: Costs) -> None:
        self.costs = costs
        self.groups = [list(group) for group in groups]
        self.home = {place: index for index, group in enumerate(self.groups) for place in group}
        self.total = sum(map(costs.of, self.groups))

    def descend(self) -> None:
        """Swaps until no swap helps. Only a repeat meeting is worth a look at distant scores."""
        before = None
        while self.total != before:
            before = self.total
            for place in sorted(self.home):
                reach = len(self.groups) if self._has_repeat(place) else NEARBY_GROUPS
                change, other = min(self._swaps(place, reach), default=(0, place))
                if change < 0:
                    self._swap(place, other, change)

    def escape(self) -> list[list[int]]:
        """Tabu search, for repeat meetings that no single swap removes. Returns the best groups that it saw."""
        best, least = [group[:] for group in self.groups], self.total
        moved_until: dict[int, int] = {}
        steps = turn = 0
        while least >= self.costs.repeat and steps < ESCAPE_STEPS:
            turn += 1
            stuck = [place for place in self.home if self._has_repeat(place)]
            steps += len(stuck) * len(self.home)
            swaps = [
                (change, place, other)
                for place in stuck
                for change, other in self._swaps(place, len(self.groups))
                if self.total + change < least or max(moved_until.get(place, 0), moved_until.get(other, 0)) < turn
            ]
            if swaps:
                change, place, other = min(swaps)
                self._swap(place, other, change)
                # Waits of changing length keep the search from going in circles.
                moved_until[place], moved_until[other] = turn + 1 + turn % 3, turn + 1 + turn % 5
            if self.total < least:
                best, least = [group[:] for group in self.groups], self.total
        return best

    def _has_repeat(self, place: int) -> bool:
        return any(self.costs.together[place][other] >= self.costs.repeat for other in self.groups[self.home[place]])

    def _swaps(self, place: int, reach: int) -> Iterator[tuple[int, int]]:
        """The change in cost and the partner, for each swap with a group at most `reach` away."""
        together, short, full_size = self.costs.together, self.costs.short, self.costs.full_size
        home = self.home[place]
        own, row = self.groups[home], together[place]
        staying = sum(row[mate] for mate in own)
        for group in self.groups[max(0, home - reach) : home] + self.groups[home + 1 : home + 1 + reach]:
            moving = sum(row[mate] for mate in group) - staying
            shortening = (len(group) < full_size) - (len(own) < full_size)
            for other in group:
                cost_with = together[other].__getitem__
                coming = sum(map(cost_with, own)) - sum(map(cost_with, group))
                yield moving + coming - 2 * row[other] + shortening * (short[place] - short[other]), other

    def _swap(self, place: int, other: int, change: int) -> None:
        for leaving, coming in (place, other), (other, place):
            group = self.groups[self.home[leaving]]
            group[group.index(leaving)] = coming
        self.home[place], self.home[other] = self.home[other], self.home[place]
        self.total += change


class _Search:
    """Branch and bound: the first player without a group tries every set of companions."""

    def __init__(self, best: list[list[int]], costs: Costs) -> None:
        self.costs = costs
        self.cost_of = cache(costs.of)
        self.best = best
        self.least = sum(map(costs.of, best))
        self.steps_left = inf if len(costs.short) <= EXACT_PLAYERS else SEARCH_STEPS
        self.reached: dict[tuple[tuple[int, ...], tuple[int, ...]], int] = {}

    def run(self) -> list[list[int]]:
        self._divide(tuple(range(len(self.costs.short))), tuple(sorted(map(len, self.best))), [], 0)
        return self.best

    def _divide(self, free: tuple[int, ...], sizes: tuple[int, ...], groups: list[list[int]], cost: int) -> None:
        if len(sizes) == 1:
            if (total := cost + self.cost_of(free)) < self.least:
                self.best, self.least = [*groups, list(free)], total
            return
        if self.reached.get((free, sizes), inf) <= cost:
            return
        self.reached[free, sizes] = cost
        for size in sorted(set(sizes), reverse=True):
            index = sizes.index(size)
            for group, total in self._fill([], free, size, cost):
                rest = tuple(place for place in free if place not in group)
                self._divide(rest, sizes[:index] + sizes[index + 1 :], [*groups, group], total)

    def _fill(self, group: list[int], free: Sequence[int], size: int, cost: int) -> Iterator[tuple[list[int], int]]:
        if len(group) == size:
            yield group, cost
            return
        choices = len(free) - (size - len(group)) + 1 if group else 1
        for index, place in enumerate(free[:choices]):
            self.steps_left -= 1
            total = cost + sum(map(self.costs.together[place].__getitem__, group))
            if size < self.costs.full_size:
                total += self.costs.short[place]
            if total < self.least and self.steps_left > 0:
                yield from self._fill([*group, place], free[index + 1 :], size, total)
