from itertools import combinations
from random import Random

import networkx
import pytest

from tournaments.pairing.matching import find_min_cost_matching


def build_graph(seed, max_cost):
    random = Random(seed)
    graph = networkx.empty_graph(random.sample(range(100), random.randint(0, 18)))
    density = random.choice([0.15, 0.4, 1])
    # Distances in a plane form clusters of odd size, which need nested blossoms and their expansion.
    points = {vertex: (random.randint(0, max_cost), random.randint(0, max_cost)) for vertex in graph}
    for u, v in combinations(points, 2):
        if random.random() < density:
            distance = sum(abs(a - b) for a, b in zip(points[u], points[v], strict=True))
            graph.add_edge(u, v, weight=distance if seed % 2 else random.randint(0, max_cost))
    hints = {vertex: random.randint(-max_cost, 100 * max_cost) for vertex in graph if seed % 3 == 0}
    return graph, hints


def get_size_and_cost(graph, matching):
    return len(matching), sum(graph.edges[edge]["weight"] for edge in matching)


@pytest.mark.parametrize("max_cost", [0, 3, 1000, 10**400], ids=["zero", "ties", "small", "wide"])
def test_size_and_cost_equal_those_of_networkx(max_cost):
    for seed in range(100):
        graph, hints = build_graph(seed, max_cost)

        matching = find_min_cost_matching(graph, graph.edges(data="weight"), hints)

        assert networkx.is_matching(graph, set(matching)), seed
        assert get_size_and_cost(graph, matching) == get_size_and_cost(graph, networkx.min_weight_matching(graph)), seed
