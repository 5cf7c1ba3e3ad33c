"""Celery's way in."""

from celery import shared_task

from games.history.ratings.updating import is_due, take_step
from games.lib.wakeups import wake


@shared_task(name="games.ratings.tasks.update_ratings")
def update_ratings() -> None:
    """One step at a time, so that mail goes out between the steps of a long recomputation."""
    if is_due():
        take_step()
        if is_due():
            wake(update_ratings.name)
