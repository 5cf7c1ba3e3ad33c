"""The share of the available points, on a profile."""

from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.history.ratings.graph import draw
from games.history.reviews.models import Share
from games.history.reviews.shares import progress_of
from games.models import Game


def add_shares(like, player, taken, **columns):
    """Later games, in each of which 100 points were open."""
    for days, points in enumerate(taken, 1):
        game = Game.objects.get(pk=like.pk)
        game.pk = None
        game.__dict__.update(columns)
        game.save()
        Share.objects.create(
            game=game, player=player, ended_at=like.ended_at + timedelta(days), points=points, best_points=100
        )


@pytest.mark.slow
def test_it_is_the_total_over_what_the_best_moves_would_have_scored(over, ada, client):
    best = sum(verdict.best_points for verdict in over.review.verdicts if verdict.seat == 0)
    assert f">{100 * over.ordered_seats[0].total // best}%<" in client.get("/players/Ada/").text


@pytest.mark.slow
def test_the_curve_follows_the_last_five_games_of_each_rule_set(over, cleo, client):
    add_shares(over, cleo, [0, 50, 100, 100, 100, 100, 100])
    add_shares(over, cleo, [40], rules_name="board")
    card, board = progress_of(cleo, None)
    assert (card.curve, card.overall, board.curve) == ([0, 25, 50, 62, 70, 90, 100], 78, [40])
    assert "went from 0 to 100 percent" in client.get("/players/Cleo/").text


@pytest.mark.slow
def test_only_games_that_the_viewer_may_see_count(over, ada, ben, cleo):
    Game.objects.update(is_public=False)
    assert [bool(progress_of(ada, viewer)) for viewer in (ada, ben, cleo, None)] == [True, True, False, False]


@pytest.mark.slow
def test_more_games_take_no_more_queries(over, ada, client):
    def queries():
        with CaptureQueriesContext(connection) as asked:
            client.get("/players/Ada/")
        return len(asked)

    few = queries()
    add_shares(over, ada, range(30))
    assert queries() == few


def test_the_graph_ends_at_its_ceiling():
    for values in ([100, 100], [0, 100], [95, 99]):
        assert draw(list(enumerate(values)), ceiling=100).levels[-1] == (100, "0.0")
