"""Tells a monitor or a load balancer whether this process can serve, and could store a move."""

import logging
import secrets
import shutil
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.contrib.sessions.models import Session
from django.db import Error, connection, transaction
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.views.decorators.cache import never_cache

from games.models import Game

logger = logging.getLogger(__name__)

LEAST_FREE_BYTES = 1024**2
WRITE_PATIENCE_MS = 4000
TRUST_SECONDS = 1

_last_write = {"at": float("-inf")}


@never_cache
def healthz(request: HttpRequest) -> HttpResponse:
    fault = _fault()
    return HttpResponse(f"{fault or 'ok'}\n", status=503 if fault else 200, content_type="text/plain")


def free_bytes() -> int:
    """Of the data folder's disk. 0 if no file can be written there, as when inodes or a quota are used up."""
    try:
        with tempfile.TemporaryFile(dir=settings.DATA_DIR, buffering=0) as file:
            file.write(b"\n")
        return shutil.disk_usage(settings.DATA_DIR).free
    except OSError:
        return 0


def takes_writes() -> bool:
    """Commits a row that is gone again, because a full disk shows only at the commit."""
    try:
        with _impatient_transaction():
            Session.objects.create(session_key=secrets.token_hex(16), expire_date=timezone.now()).delete()
    except Error as error:
        logger.warning("The database takes no writes: %s", error)
        return False
    return True


def _fault() -> str | None:
    if free_bytes() < LEAST_FREE_BYTES:
        return "The data folder's disk is full, or cannot be written to."
    try:
        Game.objects.exists()
    except Error:
        return "The database does not answer."
    # Anyone may ask, and must not be able to keep the database writing.
    if time.monotonic() - _last_write["at"] >= TRUST_SECONDS:
        if not takes_writes():
            return "The database takes no writes."
        _last_write["at"] = time.monotonic()
    return None


@contextmanager
def _impatient_transaction() -> Iterator[None]:
    """Gives up on a lock before a monitor gives up on us."""
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            with transaction.atomic():
                cursor.execute(f"SET LOCAL statement_timeout = {WRITE_PATIENCE_MS}")
                yield
            return
        (usual,) = cursor.execute("PRAGMA busy_timeout").fetchone()
        cursor.execute(f"PRAGMA busy_timeout = {WRITE_PATIENCE_MS}")
        try:
            with transaction.atomic():
                yield
        finally:
            cursor.execute(f"PRAGMA busy_timeout = {usual}")
