"""Writes a backup. It migrates nothing, so a new release can save the database as the old one left it."""

import gzip
from collections.abc import Callable, Iterator
from dataclasses import asdict
from hashlib import sha256
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError
from django.db import models
from django.utils import timezone

from games.outbox.addresses import sender
from zatre_site import environment
from zatre_site.backup import drafts, file, schema
from zatre_site.backup.values import written

Progress = Callable[[str], None]
ROWS_PER_REPORT = 100_000


def key_digest(key: str) -> str:
    return sha256(f"backup {key}".encode()).hexdigest()


def save(path: Path, progress: Progress) -> int:
    """Returns the number of rows."""
    total = 0
    with drafts.replacing(path) as draft, gzip.GzipFile("", "wb", 6, draft) as out, schema.snapshot():
        migrations = schema.applied()
        if not schema.are_known(migrations):
            raise CommandError("A newer release of Zatre has used this database. Make the backup with that release.")
        out.write(file.line({"format": file.FORMAT, "version": file.VERSION, **asdict(_heading(migrations))}))
        for label, model in sorted(schema.models_after(migrations).items()):
            out.write(file.line(asdict(file.Table(label, list(schema.columns_of(model)), schema.last_id(model)))))
            done = 0
            for done, row in enumerate(_rows(model), 1):
                out.write(file.line([written(value) for value in row]))
                if done % ROWS_PER_REPORT == 0:
                    progress(f"{label}: {done:,} so far")
            if done:
                progress(f"{label}: {done:,}")
            total += done
        out.write(file.line({"rows": total}))
    return total


def _heading(migrations: set[schema.Key]) -> file.Heading:
    return file.Heading(
        made_at=timezone.now().isoformat(),
        migrations=sorted(map(list, migrations)),
        secret_key="" if environment.text("ZATRE_SECRET_KEY") else str(settings.SECRET_KEY),
        key_digest=key_digest(str(settings.SECRET_KEY)),
        sender=sender(),
    )


def _rows(model: schema.Model) -> Iterator[tuple[object, ...]]:
    columns = schema.columns_of(model)
    has_large_rows = any(isinstance(field, models.BinaryField) for field in columns.values())
    return model._base_manager.order_by("pk").values_list(*columns).iterator(5 if has_large_rows else 500)
