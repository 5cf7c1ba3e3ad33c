"""Asking a worker to start: never in the caller's way, and never more often than it helps."""

import threading
from queue import SimpleQueue
from types import SimpleNamespace
from uuid import uuid4

import pytest

from games.lib import wakeups


class Broker:
    """Holds on to each task until the test lets it go."""

    def __init__(self):
        self.task, self.sent, self.may_answer, self.is_down = uuid4().hex, SimpleQueue(), threading.Semaphore(0), False

    def send_task(self, task, **options):
        if task == self.task:
            is_down = self.is_down
            self.sent.put(task)
            self.may_answer.acquire(timeout=30)
            if is_down:
                raise ConnectionError("down")

    def next_task(self):
        return self.sent.get(timeout=30)


@pytest.fixture
def broker(monkeypatch):
    broker = Broker()
    monkeypatch.setattr("zatre_site.celery.app", broker)
    monkeypatch.setattr(wakeups, "time", SimpleNamespace(sleep=lambda seconds: None))
    yield broker
    broker.may_answer.release(1000)


@pytest.fixture
def ask(db, broker, django_capture_on_commit_callbacks):
    def ask(times=1):
        with django_capture_on_commit_callbacks(execute=True):
            for _ in range(times):
                wakeups.wake(broker.task)

    return ask


def test_wishes_that_pile_up_become_one_task(broker, ask):
    ask()
    assert broker.next_task() == broker.task

    ask(times=50)
    broker.may_answer.release()

    assert broker.next_task() == broker.task
    assert not wakeups._wish_for(broker.task, wakeups.os.getpid()).is_set()


def test_a_broker_that_was_down_is_asked_again(broker, ask, caplog):
    broker.is_down = True
    ask()
    broker.next_task()
    broker.is_down = False

    ask()
    broker.may_answer.release()

    assert broker.next_task() == broker.task
    assert "left to the sweep: down" in caplog.text
