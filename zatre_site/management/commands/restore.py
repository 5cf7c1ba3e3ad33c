from argparse import ArgumentParser
from functools import partial
from pathlib import Path
from typing import Any

from games.management.base import SiteCommand
lazy from zatre_site.backup.restoring import restore


class Command(SiteCommand):
    help = "Loads a backup into an empty database. Stop the site first."
    needs_database = False

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument(
            "--moving",
            action="store_true",
            help="the old site was stopped before the backup, so nothing is lost and no player needs to be told",
        )

    def handle(self, *args: Any, **options: Any) -> None:
        rows = restore(Path(options["file"]), partial(self.stderr.write, style_func=str), is_move=options["moving"])
        self.stdout.write(f"Restored {rows:,} rows. Start the site now, or restart it if it is running.")
