import pytest

from benchmarks.simulation import simulate
from tournaments.pairing import most_rounds, safe_rounds


@pytest.mark.parametrize(
    ("players", "size", "safe", "most"),
    [(1, 2, 0, 0), (2, 2, 1, 1), (7, 2, 3, 7), (16, 2, 5, 15), (9, 3, 2, 4), (12, 4, 1, 1), (16, 4, 2, 5)],
)
def test_known_fields(players, size, safe, most):
    assert (safe_rounds(players, size), most_rounds(players, size)) == (safe, most)


@pytest.mark.parametrize(
    ("players", "size"), [*((players, size) for players in range(2, 13) for size in (2, 3, 4)), (21, 3), (40, 4)]
)
@pytest.mark.slow
def test_the_first_relaxation_comes_between_the_bounds(players, size):
    rounds = simulate(players, most_rounds(players, size) + 1, seed=players, table_size=size)
    strict_rounds = next(played for played, round_ in enumerate(rounds) if round_.pairing.relaxed)
    assert safe_rounds(players, size) <= strict_rounds <= most_rounds(players, size)
