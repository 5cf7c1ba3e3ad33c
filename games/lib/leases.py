"""Hands each due row to one worker, without making the others wait for it."""

import logging
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import cast

from django.db import Error, connection, transaction
from django.db.models import Exists, Model, QuerySet

logger = logging.getLogger(__name__)


FIRST_RETRY = timedelta(seconds=5)


def first_free[M: Model](due: QuerySet[M]) -> QuerySet[M]:
    """Locks the first row of an ordered query that no other worker holds.

    Its `has_next` says whether another was due, which spares a worker the transaction that would find none.
    """
    others = Exists(due.order_by()[1:])
    locked = due.select_for_update(skip_locked=True, no_key=True, of=("self",))
    return cast(QuerySet[M], locked.annotate(has_next=others)[:1])


def leased[M: Model](next_due: Callable[[], Iterable[M]], lease: Callable[[M], dict[str, object]]) -> Iterator[M]:
    """Yields rows one at a time. `next_due` runs a `first_free` query, and `lease` gives the columns that leave it."""
    while True:
        with transaction.atomic():
            row = next(iter(next_due()), None)
            if row is None:
                return
            write(row, **lease(row))
        yield row


def was_last(row: Model) -> bool:
    """Whether nothing else was due when `first_free` found this row."""
    return not getattr(row, "has_next", True)


def write(row: Model, **values: object) -> None:
    """Sets fields of a leased row. Unlike `save`, it does not mind if the row has been deleted since."""
    for name, value in values.items():
        setattr(row, name, value)
    type(row)._default_manager.filter(pk=row.pk).update(**values)


@contextmanager
def renewing(lease: timedelta, renew: Callable[[], object]) -> Iterator[None]:
    """For work that may wait longer than its lease. The lease stays short, so that a dead worker's is soon over."""
    is_done = threading.Event()

    def keep() -> None:
        while not is_done.wait(lease.total_seconds() / 3):
            try:
                renew()
            except Error as error:
                logger.warning("Could not renew a lease: %s", error)
            finally:
                connection.close()

    keeper = threading.Thread(target=keep, name="lease", daemon=True)
    keeper.start()
    try:
        yield
    finally:
        is_done.set()
        keeper.join()


def back_off(earlier_failures: int, slowest: timedelta) -> timedelta:
    """Doubles each time."""
    return min(FIRST_RETRY * (1 << min(earlier_failures, 20)), slowest)
