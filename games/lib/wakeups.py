"""Nudges a worker about rows that are due. The rows are the truth, so a nudge that is lost costs only seconds."""

import logging
import os
import threading
import time
from functools import cache, partial

from django.conf import settings
from django.db import transaction
from django.utils.module_loading import import_string

logger = logging.getLogger(__name__)

HEAD_START_SECONDS = 0.02
"""For the caller, whose answer would otherwise share the interpreter with the publishing."""
REST_SECONDS = 0.12


def wake(task: str) -> None:
    """Publishes the task once the current transaction has committed. The caller never waits for the broker."""
    transaction.on_commit(partial(_hand_over, task))


def _hand_over(task: str) -> None:
    _wish_for(task, os.getpid()).set()


@cache
def _wish_for(task: str, process: int) -> threading.Event:
    """One for each process, because a thread does not survive a fork."""
    wish = threading.Event()
    threading.Thread(target=_publish, args=(task, wish), name="wake-ups", daemon=True).start()
    return wish


def _publish(task: str, wish: threading.Event) -> None:
    """A task takes all the rows that are due. So under load many wishes become one task."""
    while wish.wait():
        time.sleep(HEAD_START_SECONDS)
        wish.clear()
        try:
            import_string(settings.TASK_APP).send_task(task, ignore_result=True, retry=False)
        except Exception as error:
            logger.warning("The broker did not take %s, which is left to the sweep: %s", task, error)
        time.sleep(REST_SECONDS)
