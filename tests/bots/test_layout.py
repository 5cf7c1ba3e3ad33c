import pytest

from games.bots.strong.layout import CROSS, Layout, numbers_of, sums_of
from tests.bots.positions import RULES, turns_of, views_of

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("rules", RULES)
def test_every_legal_move_makes_the_sums_and_crosses_that_the_engine_finds(rules):
    for view in views_of(rules):
        layout = Layout.of(rules, view.grid)
        for move in view.legal_moves():
            tally, score = layout.tally(move), view.score(move)
            assert sums_of(tally) == score.sums
            assert tally // CROSS == score.sheet.crosses - view.sheets[view.seat].crosses


@pytest.mark.parametrize("rules", RULES)
def test_a_move_gives_the_table_that_is_built_afresh_and_leaves_the_old_one_alone(rules):
    for turn in turns_of(rules):
        before = Layout.of(rules, turn.before.grid)
        assert before.after(numbers_of(turn.move)) == Layout.of(rules, turn.laid.grid)
        assert before == Layout.of(rules, turn.before.grid)
