"""Celery's way in. No task carries data: each looks for due rows, so it can be lost or run twice."""

from celery import shared_task
from django.utils import timezone

from games.history.reviews import work as reviews
from games.inbox.unread import read_unread
from games.jobs import sweep as chores
from games.lib.wakeups import wake
from games.outbox.delivery import deliver_due

MAILS_PER_TASK = 25
"""Under a steady stream of mail a task without a limit would never end, and no worker be free for the sweep."""


@shared_task(name="games.tasks.sweep")
def sweep() -> None:
    """What beat asks for every few seconds."""
    chores.sweep_now(most_mails=MAILS_PER_TASK)


@shared_task(name="games.tasks.read_mail")
def read_mail() -> None:
    read_unread(most=MAILS_PER_TASK)


@shared_task(name="games.tasks.deliver_mail")
def deliver_mail() -> None:
    deliver_due(most=MAILS_PER_TASK)


@shared_task(name="games.tasks.move_bots")
def move_bots() -> None:
    chores.move_bots(timezone.now())


@shared_task(name="games.tasks.review_game")
def review_game() -> None:
    """One game, and then to the back of the queue, so that a backlog of reviews does not hold up the bots."""
    if reviews.review_next(timezone.now()) and reviews.due(timezone.now()).exists():
        wake(review_game.name)
