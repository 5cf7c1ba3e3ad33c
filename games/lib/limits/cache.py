"""The cache backend, which holds allauth's rate limits and the locks around them.

Django's `DatabaseCache` evicts live entries past `MAX_ENTRIES`, ignores a failed write, and on PostgreSQL lets two
callers `add` the same expired key. Each of these resets a limit.
"""

from datetime import UTC, datetime
from hashlib import sha256
from typing import Any

from django.core.cache.backends.base import DEFAULT_TIMEOUT, BaseCache
from django.db import IntegrityError, transaction
from django.db.models import QuerySet
from django.utils import timezone

from games.lib.limits.models import CacheEntry

NO_EXPIRY = datetime(9000, 1, 1, tzinfo=UTC)


class NonEvictingCache(BaseCache):
    """Stores JSON values until they expire. `add` is atomic. The sweep deletes expired entries."""

    def __init__(self, _location: str, params: dict[str, Any]) -> None:
        super().__init__(params)

    def get(self, key: str, default: Any = None, version: int | None = None) -> Any:
        entry = self._find_live_entries(key, version).first()
        return default if entry is None else entry.value

    def add(self, key: str, value: Any, timeout: Any = DEFAULT_TIMEOUT, version: int | None = None) -> bool:
        entry = self._build_entry(key, value, timeout, version)
        try:
            with transaction.atomic():
                CacheEntry.objects.filter(key=entry.key, ends_at__lte=timezone.now()).delete()
                entry.save(force_insert=True)
        except IntegrityError:
            return False
        return True

    def set(self, key: str, value: Any, timeout: Any = DEFAULT_TIMEOUT, version: int | None = None) -> None:
        entry = self._build_entry(key, value, timeout, version)
        CacheEntry.objects.bulk_create(
            [entry], update_conflicts=True, unique_fields=["key"], update_fields=["value", "ends_at"]
        )

    def touch(self, key: str, timeout: Any = DEFAULT_TIMEOUT, version: int | None = None) -> bool:
        return bool(self._find_live_entries(key, version).update(ends_at=self._compute_expiry(timeout)))

    def delete(self, key: str, version: int | None = None) -> bool:
        deleted_count, _by_model = CacheEntry.objects.filter(key=self._hash_key(key, version)).delete()
        return bool(deleted_count)

    def clear(self) -> None:
        CacheEntry.objects.all().delete()

    def _find_live_entries(self, key: str, version: int | None) -> QuerySet[CacheEntry]:
        return CacheEntry.objects.filter(key=self._hash_key(key, version), ends_at__gt=timezone.now())

    def _build_entry(self, key: str, value: Any, timeout: Any, version: int | None) -> CacheEntry:
        return CacheEntry(key=self._hash_key(key, version), value=value, ends_at=self._compute_expiry(timeout))

    def _compute_expiry(self, timeout: Any) -> datetime:
        timestamp = self.get_backend_timeout(timeout)
        return NO_EXPIRY if timestamp is None else datetime.fromtimestamp(timestamp, UTC)

    def _hash_key(self, key: str, version: int | None) -> str:
        """allauth's keys contain IP addresses."""
        return sha256(self.make_key(key, version).encode()).hexdigest()
