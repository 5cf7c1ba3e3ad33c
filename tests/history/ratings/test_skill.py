import pytest

from games.history.ratings.graph import draw
from games.history.ratings.skill import Skill, rate, shown


@pytest.mark.parametrize("seats", range(2, 7))
def test_a_better_place_gains_more_at_a_table_of_any_size(seats):
    after = rate([Skill()] * seats, range(1, seats + 1))
    means = [skill.mean for skill in after]
    assert means == sorted(set(means), reverse=True)
    assert sum(means) == pytest.approx(1500 * seats)
    assert all(skill.deviation < Skill().deviation and skill.games == 1 for skill in after)


def test_a_shared_place_is_a_draw():
    last, first, also_first = rate([Skill()] * 3, [3, 1, 1])
    assert first == also_first
    assert first.mean > 1500 > last.mean
    stronger, weaker = rate([Skill(1800), Skill(1400)], [1, 1])
    assert 1400 < weaker.mean < stronger.mean < 1800


def test_a_rating_fits_four_digits_and_is_never_taken_for_none():
    assert [shown(mean) for mean in (-40, 1499.6, 12_000)] == [1, 1500, 9999]


@pytest.mark.parametrize(("low", "high"), [(1500, 1500), (1499, 1551), (1, 9999)])
def test_a_graph_holds_its_line_between_a_few_levels(low, high):
    graph = draw([(1, low), (9, high)])
    (left, start), (right, end) = (map(float, point.split(",")) for point in graph.line.split())
    assert (left, right) == (0, 100)
    assert 0 <= end <= start <= 100
    assert 2 <= len(graph.levels) <= 5
