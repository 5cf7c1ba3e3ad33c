from random import Random

import pytest

from games.bots import simple
from games.engine.card.rules import CardRules


@pytest.mark.slow
def test_easy_plays_legally_and_medium_takes_the_best_score():
    rules, chance = CardRules(), Random(1)
    position = rules.start(rules.deal("bots", 2), 2)
    while not position.is_over:
        view = position.view(position.to_move)
        best = max(position.score(move).points for move in position.legal_moves())
        assert position.score(simple.medium(view, chance)).points == best
        position = position.play(simple.easy(view, chance)).after
