"""Keeps within `ZATRE_MAILS_PER_HOUR`, what the mail host allows."""

from collections.abc import Callable
from datetime import timedelta

from django.conf import settings
from django.db.models import QuerySet
from django.utils import timezone

from games.outbox.models import Dispatch
from games.outbox.sending import Failure

WINDOW = timedelta(minutes=61)
"""A little over an hour, because the host counts a mail later than we do."""
KEPT_FROM_NEWS = 5
"""One part in this many is kept for turns and answers, so that none waits an hour behind a circular."""


class UsedUp(Exception):
    pass


def is_set() -> bool:
    return bool(settings.MAILS_PER_HOUR)


def left() -> int:
    return int(settings.MAILS_PER_HOUR) - _counted().count()


def kept_from_news() -> int:
    return int(settings.MAILS_PER_HOUR) // KEPT_FROM_NEWS


def spend_on(send: Callable[[], Failure | None]) -> Failure | None:
    """Raises `UsedUp` instead of sending. A mail that the host has certainly not taken costs nothing."""
    if not is_set():
        return send()
    Dispatch.objects.filter(at__lte=timezone.now() - WINDOW).delete()
    # Written before it is counted, so that two workers cannot both take the last one.
    dispatch = Dispatch.objects.create()
    if left() < 0:
        dispatch.delete()
        raise UsedUp
    failure = send()
    if failure and not failure.may_have_left:
        dispatch.delete()
    return failure


def _counted() -> QuerySet[Dispatch]:
    """What lies far ahead was written under a wrong system clock."""
    now = timezone.now()
    return Dispatch.objects.filter(at__range=(now - WINDOW, now + WINDOW))
