"""When a game gets its review, and when it does not."""

from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone

from games import actions, tasks
from games.history.reviews import work
from games.history.reviews.models import Review
from games.jobs.sweep import sweep_all
from games.models import Game
from tests.mailing import collect
from tests.playing import fresh, play, start_game
from zatre_site.celery import app


@pytest.mark.slow
def test_a_game_is_reviewed_once_it_has_ended(game, ada):
    play(game, 3)
    sweep_all()
    assert not Review.objects.exists()
    actions.resign(game.pk, ada)
    assert Review.objects.get().moves is None
    sweep_all()
    assert [verdict.points for verdict in Review.objects.get().verdicts] == [move.points for move in game.moves.all()]
    actions.rule(game.pk, [1, 2], timezone.now())
    assert not work.review_next(timezone.now() + timedelta(days=1))


def test_a_sealed_game_waits_until_it_is_revealed(game, ada):
    Game.objects.update(is_sealed=True)
    actions.resign(play(game, 2).pk, ada)
    assert not Review.objects.exists()
    actions.reveal(Game.objects.all())
    tasks.review_game()
    assert len(Review.objects.get().verdicts) == 2


def test_a_review_is_dropped_if_the_game_reopens_while_it_is_computed(game, ben, monkeypatch):
    late = play(game, 2).deadline + timedelta(seconds=1)
    collect()
    with time_machine.travel(late):
        actions.time_out(game.pk, late)
        monkeypatch.setattr(work.REVIEWS_CHILD, "compute", lambda job: actions.forgive(game.pk, ben) and job())
        assert work.review_next(timezone.now())
    assert fresh(game).status == "playing"
    assert not Review.objects.exists()


@pytest.mark.slow
def test_a_failing_review_blocks_no_other_and_is_given_up_in_the_end(game, ada, ben, client):
    broken = play(start_game(ada, ben))
    for each in (play(game), broken):
        actions.resign(each.pk, ada)
    text = broken.moves.get().text
    broken.moves.update(text="A1=1")
    sweep_all()
    assert [review.game for review in Review.objects.all() if review.moves] == [game]
    while due_at := Review.objects.get(game=broken).due_at:
        assert not work.review_next(due_at - timedelta(seconds=1))
        assert work.review_next(due_at)
    assert Review.objects.get(game=broken).attempts == work.MOST_ATTEMPTS
    broken.moves.update(text=text)
    assert "could not be reviewed" in client.get(f"/games/{broken.pk}/moves/1/").text


def test_reviews_stay_off_the_queue_that_sends_mail():
    assert tasks.review_game.name == work.TASK
    assert app.amqp.router.route({}, work.TASK)["queue"].name == "bots"
