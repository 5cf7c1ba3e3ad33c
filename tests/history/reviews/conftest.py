import pytest

from games import actions
from games.history.reviews.puzzles import find_problem, puzzles_of
from games.jobs.sweep import sweep_all
from tests.playing import fresh, play, start_game


@pytest.fixture
def over(ada, ben, deal_from):
    """A dozen careless moves and a resignation. It is reviewed, and its last mails have left."""
    deal_from("puzzles")
    game = actions.resign(play(start_game(ada, ben), 12).pk, ben)
    sweep_all()
    return fresh(game)


@pytest.fixture
def problem(over, ada):
    """Ada's first."""
    return find_problem(ada, over.pk, puzzles_of(ada)[0].number)
