"""Limits that one process counts by itself, for requests that cannot afford a query."""

from collections import Counter
from datetime import timedelta
from threading import Lock

from django.conf import settings
from django.utils import timezone

from games.lib.errors import TooOften

MINUTE = timedelta(minutes=1)


class PerMinute:
    """All counts are dropped when the minute ends, which also bounds the memory."""

    def __init__(self, most: int) -> None:
        self.most = most
        self._minute = timezone.now()
        self._counts: Counter[str] = Counter()
        self._lock = Lock()

    def count(self, who: str, sentence: str) -> None:
        """Raises `TooOften` with the sentence, in which `{count}` is the limit."""
        if not settings.RATE_LIMITS:
            return
        with self._lock:
            now = timezone.now()
            if (minute := now.replace(second=0, microsecond=0)) != self._minute:
                self._minute, self._counts = minute, Counter()
            self._counts[who] += 1
            if self._counts[who] > self.most:
                raise TooOften("too_often", sentence.format(count=self.most), minute + MINUTE - now)
