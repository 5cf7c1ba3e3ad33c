import pytest

from games import actions
from games.lib.errors import Refused
from games.models import Game
from tests.playing import fresh

OCCASION = {"name": "Club evening", "path": "/", "round": 1}


def test_an_occasion_leaves_a_game_friendly(game, ben):
    Game.objects.update(occasion=OCCASION)
    actions.give_time(game.pk, ben, 24)
    assert fresh(game).deadline > game.deadline


def test_a_refereed_game_needs_no_occasion(game, ben):
    Game.objects.update(is_refereed=True)
    with pytest.raises(Refused, match="only an organiser"):
        actions.give_time(game.pk, ben, 24)
