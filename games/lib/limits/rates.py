"""Counts what is done, and says when it is too much."""

from dataclasses import dataclass
from datetime import timedelta
from hashlib import sha256
from itertools import islice

from django.conf import settings
from django.db import connection, transaction
from django.db.models import Min, QuerySet
from django.utils import timezone

from games.lib.errors import TooOften
from games.lib.limits.models import CacheEntry, Tally

HOUR = timedelta(hours=1)
DAY = timedelta(days=1)


@dataclass(frozen=True)
class Rate:
    """At most `most` actions per subject in any interval of length `per`."""

    name: str
    most: int
    per: timedelta

    def allows(self, who: object, count: int = 1) -> bool:
        """Record `count` actions and return True, or return False if `who` has fewer free slots.

        It is atomic across processes, and is rolled back with the caller's transaction. It waits for no row lock, so
        it can be called at any point of the lock order.
        """
        if not settings.RATE_LIMITS:
            return True
        with transaction.atomic(savepoint=False):
            occupied_slots = set(self._find_live_tallies(who).values_list("slot", flat=True))
            free_slots = (slot for slot in range(self.most) if slot not in occupied_slots)
            slots = list(islice((slot for slot in free_slots if self._reserve_slot(who, slot)), count))
            if len(slots) < count:
                return False
            ends_at = timezone.now() + self.per
            Tally.objects.bulk_create(Tally(key=self._key(who), slot=slot, ends_at=ends_at) for slot in slots)
        return True

    def give_back(self, who: object) -> None:
        """Free the slot of the latest action of `who`, if there is one."""
        if settings.RATE_LIMITS:
            with transaction.atomic(savepoint=False):
                if tally := self._find_live_tallies(who).select_for_update(skip_locked=True).order_by("pk").last():
                    tally.delete()

    def refusal(self, who: object, sentence: str) -> TooOften:
        """Return the error whose `Retry-After` is the time until a slot of `who` expires."""
        expiry = self._find_live_tallies(who).aggregate(earliest=Min("ends_at"))["earliest"]
        return TooOften("too_often", sentence, expiry - timezone.now() if expiry else self.per)

    def _reserve_slot(self, who: object, slot: int) -> bool:
        """Lock `slot` until the transaction ends. Return False if a concurrent transaction has occupied it."""
        if connection.vendor == "sqlite":
            return True  # Its write transactions are serial.
        lock_id = int.from_bytes(sha256(f"{self._key(who)}:{slot}".encode()).digest()[:8], signed=True)
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_try_advisory_xact_lock(%s)", [lock_id])
            (is_locked,) = cursor.fetchone()
        # The previous holder of the lock may have committed since the slots were read.
        return bool(is_locked) and not self._find_live_tallies(who).filter(slot=slot).exists()

    def _find_live_tallies(self, who: object) -> QuerySet[Tally]:
        return Tally.objects.filter(key=self._key(who), ends_at__gt=timezone.now())

    def _key(self, who: object) -> str:
        return sha256(f"{self.name}:{who}".encode()).hexdigest()


def delete_expired_limits() -> None:
    for model in (Tally, CacheEntry):
        model.objects.filter(ends_at__lte=timezone.now()).delete()
