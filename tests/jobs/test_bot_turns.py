from django.conf import settings
from django.utils import timezone

from games import actions, tasks
from games.jobs import bot_turns
from games.jobs.sweep import move_bots
from tests.playing import fresh, play
from zatre_site.celery import app


def test_bots_think_on_a_queue_that_carries_no_mail():
    def queue_of(task):
        return getattr(app.amqp.router.route({}, task.name).get("queue"), "name", app.conf.task_default_queue)

    assert queue_of(tasks.move_bots) in settings.CELERY_TASK_QUEUES
    assert queue_of(tasks.move_bots) not in map(queue_of, (tasks.deliver_mail, tasks.read_mail, tasks.sweep))


def test_a_bot_that_fails_is_tried_again_when_its_lease_ends(ada, monkeypatch):
    game = play(actions.challenge(ada, ["bot-easy"], actions.Terms()))
    with monkeypatch.context() as broken:
        broken.setitem(bot_turns.BOTS, "bot-easy", None)
        move_bots(timezone.now())

    move_bots(timezone.now())
    assert fresh(game).turn == 2
    move_bots(timezone.now() + bot_turns.LEASE)
    assert fresh(game).turn == 3
