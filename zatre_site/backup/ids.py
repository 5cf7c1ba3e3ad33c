"""Links in mail name rows by id, so no id may be given out twice, not even one that a restore has lost."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from django.apps import apps
from django.db import connection

from zatre_site.backup import schema

LEAST_SKIP = 100_000
USUAL_PER_SECOND = 10
BUSY_PER_SECOND = 1_000
BUSY = {"games.move", "inbox.incoming", "limits.tally", "outbox.mail"}
LARGEST_USUAL_ID = 10**9 - 1
"""It fits a column of 32 bits, and the nine digits with which a reply can name a game."""


def skip_lost_ids(gap: timedelta) -> None:
    """Passes over more ids than a site can have given out in this time.

    The skip grows with the backup's age, so a second restore of one backup also passes the ids of the first.
    """
    seconds = int(gap.total_seconds())
    for model in apps.get_models(include_auto_created=True):
        if model._meta.auto_field and model._meta.managed and not model._meta.proxy:
            last = schema.last_id(model) or 0
            if model._meta.label_lower in BUSY:
                skip = LEAST_SKIP + BUSY_PER_SECOND * seconds
            else:
                skip = min(LEAST_SKIP + USUAL_PER_SECOND * seconds, max(LARGEST_USUAL_ID - last, 0) // 2)
            schema.set_last_id(model, last + skip)


@contextmanager
def keeping_last_ids() -> Iterator[None]:
    """For migrations. SQLite changes a table by copying it, and the copy counts on from its highest row."""
    before = _sqlite_counters()
    try:
        yield
    finally:
        after = _sqlite_counters()
        for table, last in before.items():
            if after.get(table, 0) < last:
                schema.set_sqlite_counter(table, last)


def _sqlite_counters() -> dict[str, int]:
    if connection.vendor != "sqlite" or not connection.introspection.table_names():
        return {}
    with connection.cursor() as cursor:
        cursor.execute("SELECT name, MAX(seq) FROM sqlite_sequence GROUP BY name")
        return dict(cursor.fetchall())
