"""Minimum-cost matching in a dense graph with integer costs of any width: Edmonds' primal-dual blossom algorithm.

gacrux's costs have thousands of bits, which excludes compiled solvers. networkx rescans every edge for each
augmentation. This solver grows one alternating tree at a time and reads only that tree's rows.
"""

from bisect import bisect_right
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from heapq import heappop, heappush
from itertools import accumulate
from operator import sub

type Edge = tuple[int, int]

OUTER, UNLABELLED, INNER = 1, 0, -1
"""A blossom's label is also the rate at which its dual and its vertices' potentials change while a tree grows."""


def find_min_cost_matching(
    vertices: Iterable[int], edges: Iterable[tuple[int, int, int]], potential_hints: Mapping[int, int] = frozendict()
) -> list[Edge]:
    """Return the cheapest matching of maximum cardinality. Each of `edges` is two vertices and a cost of at least 0.

    `potential_hints` estimates each vertex's share of the optimal cost. It affects the running time, not the cost.
    """
    names = list(vertices)
    indices = {name: index for index, name in enumerate(names)}
    size = len(names) + len(names) % 2
    costs = [[-1] * size for _ in range(size)]
    # Even costs keep all potentials integral. Equal costs share one object, because each may take a kilobyte.
    interned: dict[int, int] = {}
    for first, second, cost in edges:
        u, v, doubled = indices[first], indices[second], 2 * cost
        costs[u][v] = costs[v][u] = interned.setdefault(doubled, doubled)
    # The graph is completed with edges that cost more than any matching, so a perfect matching always exists.
    missing_cost = size * max(interned, default=0) + 2
    for row in costs:
        row[:] = [missing_cost if cost < 0 else cost for cost in row]
    floor = min(interned, default=0) // 2
    hints = [floor + 2 * potential_hints.get(name, 0) for name in names] + [floor] * (size - len(names))
    matching = _Matching(costs, hints)
    for root in range(size):
        if root not in matching.mates:
            _Tree(matching, root).grow_until_augmented()
            matching.transfer_slack(root)
    return [(names[u], names[v]) for u, v in sorted(matching.mates.items()) if u < v and costs[u][v] < missing_cost]


@dataclass(eq=False, slots=True)
class _Blossom:
    """A single vertex, or an odd cycle of blossoms that starts with the one containing `base`."""

    base: int
    vertices: list[int]
    children: list[_Blossom] = field(default_factory=list)
    edges: list[Edge] = field(default_factory=list)
    """`edges[i]` leads from `children[i]` to the next child. Those with an odd index are matched."""
    dual: int = 0
    label: int = UNLABELLED

    def find_child_index(self, vertex: int) -> int:
        return next(index for index, child in enumerate(self.children) if vertex in child.vertices)


class _Matching:
    """Invariant: between top-level blossoms, no edge costs less than its two potentials, and matched edges no more."""

    def __init__(self, costs: list[list[int]], hints: list[int]) -> None:
        self.costs = costs
        self.suffix_minima = [list(accumulate(reversed(row), min))[::-1] for row in costs]
        self.potentials = list(hints)
        for vertex, row in enumerate(costs):
            self.potentials[vertex] = min(hints[vertex], *map(sub, row, self.potentials, strict=True))
        self.mates: dict[int, int] = {}
        self.top_blossoms = [_Blossom(vertex, [vertex]) for vertex in range(len(costs))]

    def transfer_slack(self, vertex: int) -> None:
        """Move as much potential as is feasible from the mate of `vertex` to `vertex`.

        Later trees then reach the mate only if they outbid `vertex`, which keeps them small for lexicographic costs.
        """
        mate = self.mates[vertex]
        if not self.top_blossoms[vertex].children and not self.top_blossoms[mate].children:
            reduced_costs = list(map(sub, self.costs[vertex], self.potentials, strict=True))
            del reduced_costs[mate]
            slack = max(0, min(reduced_costs) - self.potentials[vertex])
            self.potentials[vertex] += slack
            self.potentials[mate] -= slack

    def match_edge(self, edge: Edge) -> None:
        """Match `edge`, and rotate the blossoms at both ends so that its vertices become their bases."""
        u, v = edge
        self.mates[u], self.mates[v] = v, u
        pending = [(self.top_blossoms[u], u), (self.top_blossoms[v], v)]
        while pending:
            blossom, base = pending.pop()
            if blossom.base == base:
                continue
            start = blossom.find_child_index(base)
            children = blossom.children = blossom.children[start:] + blossom.children[:start]
            blossom.edges = blossom.edges[start:] + blossom.edges[:start]
            blossom.base = base
            pending.append((children[0], base))
            for index in range(1, len(children), 2):
                u, v = blossom.edges[index]
                self.mates[u], self.mates[v] = v, u
                pending += (children[index], u), (children[index + 1], v)


class _Tree:
    """The search for a shortest augmenting path from an unmatched root.

    `time` is the total dual change so far. A stored potential or top-level dual omits `label * time`.
    """

    def __init__(self, matching: _Matching, root: int) -> None:
        self.matching = matching
        self.costs, self.potentials, self.top_blossoms = matching.costs, matching.potentials, matching.top_blossoms
        self.time = 0
        self.parent_edges: dict[_Blossom, Edge | None] = {}
        """For each blossom of the tree, the edge that leads from its parent into it."""
        self.outer_vertices: list[int] = []
        self.grow_events: dict[int, tuple[int, bool, int, int]] = {}
        """For each unlabelled vertex: when its first edge gets tight, whether it is matched, and that edge."""
        self.shrink_events: list[tuple[int, int, int]] = []
        """A heap of the times at which an edge between outer vertices gets tight, with that edge."""
        self.expand_events: dict[_Blossom, int] = {}
        """For each inner blossom with children, when its dual reaches 0."""
        row, potentials = self.costs[root], self.potentials
        unmatched = (v for v in range(len(row)) if v != root and v not in matching.mates)
        self.max_time = min(row[v] - potentials[v] for v in unmatched) - potentials[root]
        """The search ends by then, with a single edge if not with a longer path."""
        self.max_potential = max(potentials)
        self.column_count = 0
        """Vertices from this index on need no grow event, because none can occur by `max_time`."""
        self._set_label(self.top_blossoms[root], OUTER)
        self.parent_edges[self.top_blossoms[root]] = None
        self._scan_outer_vertices([root])

    def grow_until_augmented(self) -> None:
        while True:
            # Another unmatched vertex always exists. At equal times it comes first, and ends the search.
            grow_time, is_matched, u, v = min(self.grow_events.values())
            shrink_time = self.shrink_events[0][0] if self.shrink_events else grow_time
            self.time = min(grow_time, shrink_time, *self.expand_events.values())
            if self.time == grow_time and not is_matched:
                self._augment_path((u, v))
                return
            if self.time == grow_time:
                self._add_matched_pair((u, v))
            elif self.time == shrink_time:
                _, u, v = heappop(self.shrink_events)
                if self.top_blossoms[u] is not self.top_blossoms[v]:
                    self._shrink_cycle((u, v))
                self._schedule_shrink(u)
            else:
                self._expand_blossom(min(self.expand_events, key=self.expand_events.__getitem__))

    def _set_label(self, blossom: _Blossom, label: int) -> None:
        if offset := (blossom.label - label) * self.time:
            blossom.dual += offset
            for vertex in blossom.vertices:
                self.potentials[vertex] += offset
        blossom.label = label

    def _attach_blossom(self, edge: Edge, label: int) -> None:
        """Add the top-level blossom at the end of `edge` to the tree."""
        blossom = self.top_blossoms[edge[1]]
        self._set_label(blossom, label)
        self.parent_edges[blossom] = edge
        for vertex in blossom.vertices:
            self.grow_events.pop(vertex, None)
        if label == OUTER:
            self._scan_outer_vertices(blossom.vertices)
        elif blossom.children:
            self.expand_events[blossom] = blossom.dual

    def _add_matched_pair(self, edge: Edge) -> None:
        self._attach_blossom(edge, INNER)
        base = self.top_blossoms[edge[1]].base
        self._attach_blossom((base, self.matching.mates[base]), OUTER)

    def _scan_outer_vertices(self, vertices: list[int]) -> None:
        events, potentials = self.grow_events, self.potentials
        for u in vertices:
            row, potential = self.costs[u], potentials[u]
            for v, event in events.items():
                if (time := row[v] - potential - potentials[v]) < event[0]:
                    events[v] = time, event[1], u, v
            self._schedule_shrink(u)
            self.outer_vertices.append(u)
            end = bisect_right(self.matching.suffix_minima[u], self.max_time + potential + self.max_potential)
            for v in range(self.column_count, end):
                if self.top_blossoms[v].label == UNLABELLED:
                    self._schedule_grow(v)
            self.column_count = max(self.column_count, end)

    def _find_nearest_outer(self, vertex: int) -> tuple[int, int] | None:
        """Return the least reduced cost from `vertex` to an outer vertex of another blossom, and that vertex."""
        row, potentials, tops = self.costs[vertex], self.potentials, self.top_blossoms
        own = tops[vertex]
        nearest = min(((row[u] - potentials[u], u) for u in self.outer_vertices if tops[u] is not own), default=None)
        return nearest and (nearest[0] - potentials[vertex], nearest[1])

    def _schedule_grow(self, vertex: int) -> None:
        if nearest := self._find_nearest_outer(vertex):
            self.grow_events[vertex] = nearest[0], vertex in self.matching.mates, nearest[1], vertex

    def _schedule_shrink(self, vertex: int) -> None:
        if nearest := self._find_nearest_outer(vertex):
            heappush(self.shrink_events, (nearest[0] // 2, vertex, nearest[1]))

    def _get_root_path(self, vertex: int) -> list[Edge]:
        """Return the tree's edges from the root down to the blossom of `vertex`."""
        path = []
        while edge := self.parent_edges[self.top_blossoms[vertex]]:
            path.append(edge)
            vertex = edge[0]
        return path[::-1]

    def _shrink_cycle(self, edge: Edge) -> None:
        down, up = map(self._get_root_path, edge)
        shared = set(down) & set(up)
        edges = [*down[len(shared) :], edge, *_reverse_path(up[len(shared) :])]
        children = [self.top_blossoms[u] for u, _ in edges]
        vertices = [vertex for child in children for vertex in child.vertices]
        inner_vertices = [vertex for child in children if child.label == INNER for vertex in child.vertices]
        blossom = _Blossom(children[0].base, vertices, children, edges, dual=-self.time, label=OUTER)
        self.parent_edges[blossom] = self.parent_edges[children[0]]
        for child in children:
            self._set_label(child, OUTER)
            child.dual += self.time
            del self.parent_edges[child]
            self.expand_events.pop(child, None)
        for vertex in vertices:
            self.top_blossoms[vertex] = blossom
        self._scan_outer_vertices(inner_vertices)

    def _expand_blossom(self, blossom: _Blossom) -> None:
        """Replace an inner blossom by its children. The even path from its entry to its base stays in the tree."""
        del self.expand_events[blossom]
        entry = self.parent_edges.pop(blossom)
        assert entry
        for child in blossom.children:
            child.label, child.dual = INNER, child.dual + self.time
            for vertex in child.vertices:
                self.top_blossoms[vertex] = child
        index = blossom.find_child_index(entry[1])
        path = blossom.edges[index:] if index % 2 else _reverse_path(blossom.edges[:index])
        for step, edge in enumerate([entry, *path]):
            self._attach_blossom(edge, OUTER if step % 2 else INNER)
        for child in blossom.children:
            if child not in self.parent_edges:
                self._set_label(child, UNLABELLED)
                for vertex in child.vertices:
                    self._schedule_grow(vertex)

    def _augment_path(self, edge: Edge) -> None:
        for unmatched_edge in [*self._get_root_path(edge[0]), edge][::2]:
            self.matching.match_edge(unmatched_edge)
        for blossom in self.parent_edges:
            self._set_label(blossom, UNLABELLED)


def _reverse_path(path: list[Edge]) -> list[Edge]:
    return [(v, u) for u, v in reversed(path)]
