import pytest

from games.bots.strong import board, card
from games.bots.strong.layout import CROSS, Layout, tally_of
from games.bots.strong.worth import Pace, expected_total, worth_on
from games.engine.board.rules import BoardRules
from games.engine.card.rules import CardRules
from games.engine.sheet import Sheet
from tests.bots.positions import RULES, views_of


@pytest.mark.parametrize("rules", RULES)
def test_on_the_last_turn_a_move_is_worth_its_points(rules):
    for view in views_of(rules, every=3):
        layout, worth = Layout.of(rules, view.grid), worth_on(view.sheets[view.seat], rules, board.PACE, turns=0)
        for move in view.legal_moves():
            assert worth(layout.tally(move)) == view.score(move).points


@pytest.mark.parametrize(("sums", "points"), [([12, 12, 12], 15 + 6), ([10, 11, 12], 9 + 3 + 6)])
def test_the_super_bonus_counts(sums, points):
    assert worth_on(Sheet(), CardRules("twelves_or_run"), card.PACE, turns=0)(tally_of(sums, 0)) == points


def test_the_expected_total_is_the_mean_over_what_may_come():
    pace = Pace(boxes=(0.5, 0, 0), points=(1, 2, 4), crosses=0.25)
    # The row has 6, or with a ten 6 + 1 + 3, and one time in four it is doubled.
    assert expected_total(Sheet(((), (2,), (4,))), pace, turns=1) == (6 + 10) / 2 * 1.25


def test_a_box_is_worth_more_in_the_column_that_lags():
    lagging, leading = Sheet(((), (3,) * 4, (5,) * 4)), Sheet(((1,) * 4, (), ()))
    ten = tally_of([10], 0)
    assert worth_on(lagging, CardRules(), card.PACE, 10)(ten) > 4
    assert worth_on(leading, CardRules(), card.PACE, 10)(ten) < 2


def test_a_cross_on_an_empty_row_is_worth_something_only_while_the_row_can_fill():
    assert worth_on(Sheet(), BoardRules(), board.PACE, turns=20)(CROSS) > 5
    assert worth_on(Sheet(), BoardRules(), board.PACE, turns=0)(CROSS) == 0
