"""Lets one of several identical requests do the work, and keeps its answer for the others."""

import time
from base64 import urlsafe_b64encode
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from django.db import IntegrityError, transaction
from django.utils import timezone
from django.utils.crypto import salted_hmac
lazy from cryptography.fernet import Fernet

from games.lib.limits.models import Submission

LEASE = timedelta(minutes=2)
"""A request that has not answered by then is taken to have died with its process."""
LONGEST_LIFE = timedelta(days=7)
"""Of an answer. The privacy notice names it."""
PATIENCE_SECONDS = 15.0
PAUSE_SECONDS = 0.05


class StillAtWork(Exception):
    """The first request has not answered in time."""


@dataclass(frozen=True)
class Sending:
    page: str = field(repr=False)
    """Random, and known only to the page that was shown."""
    content: str = field(repr=False)
    at: datetime = field(default_factory=lambda: timezone.now())

    def claim(self) -> bytes | None:
        """The first request's answer, or None if this is the first. Then `keep` or `release` must follow."""
        gives_up = time.monotonic() + PATIENCE_SECONDS
        while time.monotonic() < gives_up:
            first, now = Submission.objects.filter(key=self._key).first(), timezone.now()
            if first is None:
                if self._insert(now):
                    return None
            elif first.ends_at <= now:
                Submission.objects.filter(key=self._key, ends_at__lte=now).delete()
            elif first.answer is not None:
                return self._cipher.decrypt(bytes(first.answer))
            else:
                time.sleep(PAUSE_SECONDS)
        raise StillAtWork

    def keep(self, answer: bytes, life: timedelta) -> None:
        """It replaces what the page sent earlier: whoever saves A, B and then A again means all three."""
        own = Submission.objects.filter(key=self._key)
        own.update(answer=self._cipher.encrypt(answer), ends_at=timezone.now() + life)
        earlier = Submission.objects.filter(page=self._page_key, sent_at__lte=self.at, answer__isnull=False)
        earlier.exclude(key=self._key).delete()

    def release(self) -> None:
        Submission.objects.filter(key=self._key, answer__isnull=True).delete()

    def _insert(self, now: datetime) -> bool:
        try:
            with transaction.atomic():
                Submission.objects.create(key=self._key, page=self._page_key, sent_at=self.at, ends_at=now + LEASE)
        except IntegrityError:
            return False
        return True

    @property
    def _cipher(self) -> Fernet:
        """An answer may hold a new API token, which no database or backup may give away."""
        return Fernet(urlsafe_b64encode(bytes.fromhex(_hash("seal", self.page, self.content))))

    @property
    def _key(self) -> str:
        return _hash("key", self.page, self.content)

    @property
    def _page_key(self) -> str:
        return _hash("page", self.page)


def _hash(purpose: str, *parts: str) -> str:
    return salted_hmac(f"submission {purpose}", " ".join(parts), algorithm="sha256").hexdigest()
