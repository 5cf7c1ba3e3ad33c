"""A backlog of mail leaves workers free for the sweep."""

import pytest
from django.core import mail as django_mail

from games import actions, tasks
from games.inbox import unread
from games.inbox.models import Incoming
from games.outbox import delivery
from tests.mailing import arrive, collect, only
from zatre_site.celery import app


@pytest.fixture
def woken(monkeypatch):
    asked = []
    monkeypatch.setattr(tasks, "MAILS_PER_TASK", 2)
    for module in (delivery, unread):
        monkeypatch.setattr(module, "wake", asked.append)
    return asked


def test_a_task_sends_its_share_and_asks_for_another(ada, ben, woken):
    for _ in range(3):
        actions.challenge(ada, ["Ben"], actions.Terms())

    tasks.deliver_mail()
    assert (len(django_mail.outbox), woken) == (2, [tasks.deliver_mail.name])

    tasks.deliver_mail()
    assert (len(django_mail.outbox), woken) == (3, [tasks.deliver_mail.name])


@pytest.mark.parametrize("task", [tasks.read_mail, tasks.sweep])
def test_a_task_reads_its_share_and_asks_for_another(game, woken, task):
    mail = only(collect(), "turn")
    for _ in range(3):
        arrive(mail, mail.reply("help"))

    task()

    assert (Incoming.objects.filter(read_at=None).count(), woken) == (1, [tasks.read_mail.name])


@pytest.mark.parametrize("task", [tasks.read_mail, tasks.deliver_mail])
def test_the_sweep_goes_before_mail(task):
    def priority(name):
        return app.amqp.router.route({}, name).get("priority", 0)

    assert priority(tasks.sweep.name) < priority(task.name)
