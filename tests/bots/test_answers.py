from collections import Counter
from dataclasses import replace
from itertools import combinations
from statistics import fmean

import pytest

from games.bots.strong import board, card
from games.bots.strong.layout import Layout
from games.bots.strong.worth import worth_on
from games.engine.board.rules import BoardRules
from games.engine.card.rules import CardRules
from tests.bots.positions import views_of

pytestmark = pytest.mark.slow


def best_worth(view, hand, layout, worth):
    return max((worth(layout.tally(move)) for move in replace(view, hand=hand).legal_moves()), default=0)


def test_each_card_is_foreseen_on_its_best_spot():
    for view in views_of(CardRules(), every=3):
        layout, prospects = Layout.of(view.rules, view.grid), card.Prospects(view, view.seat)
        assert prospects.best(layout) == [best_worth(view, (one,), layout, prospects.worth) for one in card.CARDS]


def test_the_best_move_of_nearly_each_draw_of_tiles_is_foreseen():
    errors = []
    for view in views_of(BoardRules(), every=5):
        layout, worth = Layout.of(view.rules, view.grid), worth_on(view.sheets[view.seat], view.rules, board.PACE, 10)
        for (one, other), foreseen in zip(board.DRAWS, board.Prospects(worth).best(layout), strict=True):
            errors.append(abs(foreseen - best_worth(view, ((one,), (other,)), layout, worth)))
    assert fmean(error < 1e-9 for error in errors) > 0.9
    assert fmean(errors) < 0.2


@pytest.mark.parametrize("size", [1, 2, 3, 6])
def test_the_odds_of_the_best_card_are_those_over_all_hands(size):
    unseen, worths = [0, 0, 1, 2, 2, 3], [2.0, 7.0, -1.0, 4.0]
    best = Counter(max(hand, key=worths.__getitem__) for hand in combinations(unseen, size))
    odds = dict(card.best_of_hand(Counter(unseen), worths, size))
    assert odds == pytest.approx({kind: best[kind] / best.total() for kind in unseen})


def test_the_odds_of_a_draw_follow_the_unseen_tiles():
    odds = dict(zip(board.DRAWS, board.draw_odds(((1,), (1,), (4,))), strict=True))
    assert {draw: share for draw, share in odds.items() if share} == {(1, 1): 1 / 3, (1, 4): 2 / 3}
