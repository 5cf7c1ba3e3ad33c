"""Deletes what is kept only for a time. Each call takes one batch by an index, and writes only if there is one."""

from datetime import datetime, timedelta

from django.conf import settings
from django.contrib.sessions.models import Session
from django.core.cache import cache

from games.inbox.models import Incoming
from games.lib.limits.models import Submission
from games.outbox import trial

BATCH = 200
TRIAL_INTERVAL = timedelta(hours=1)


def forget_old(now: datetime) -> None:
    before = now - timedelta(days=settings.KEEP_MAIL_DAYS)
    _erase_raw_mail(before)
    for old in (Session.objects.filter(expire_date__lt=now), Submission.objects.filter(ends_at__lt=now)):
        if batch := list(old.values_list("pk", flat=True)[:BATCH]):
            old.filter(pk__in=batch).delete()
    # A folder has no index, so it is looked through less often.
    if settings.HAS_TRIAL_MAILBOX and cache.add("trial-mail-tidied", True, TRIAL_INTERVAL.total_seconds()):
        trial.forget_before(before)


def _erase_raw_mail(before: datetime) -> None:
    """The row stays, because its fingerprint stops a second delivery. A mail that is still unread stays whole."""
    old = Incoming.objects.filter(is_erased=False, read_at__isnull=False, received_at__lt=before)
    if batch := list(old.order_by("received_at").values_list("pk", flat=True)[:BATCH]):
        old.filter(pk__in=batch).update(raw=b"", is_erased=True)
