from argparse import ArgumentParser
from functools import partial
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import CommandError

from games.management.base import SiteCommand
lazy from zatre_site.backup import schema
lazy from zatre_site.backup.saving import save

SITE_FILES = ("zatre.sqlite3", "zatre.sqlite3-wal", "zatre.sqlite3-shm", "secret_key")


class Command(SiteCommand):
    help = "Saves everything to one file, while the site runs."
    needs_database = False

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="is replaced only once the new backup is whole")

    def handle(self, *args: Any, **options: Any) -> None:
        path = Path(options["file"]).resolve()
        if path in [settings.DATA_DIR / name for name in SITE_FILES]:
            raise CommandError(f"{path} is one of the site's own files. Choose another name for the backup.")
        if path.exists() and not path.is_file():
            raise CommandError(f"{path} is not a plain file. Name the file to write, such as zatre.backup.")
        if not schema.applied():
            self.migrate()
        try:
            rows = save(path, partial(self.stderr.write, style_func=str))
        except OSError as error:
            raise CommandError(f"Cannot write {path}: {error.strerror}.") from None
        self.stdout.write(f"Saved {rows:,} rows to {path}.")
