"""Data that earlier releases wrote themselves, with their own lock files. Never regenerate it with newer code.

A snapshot is one stopped site: its SQLite database, its backup, and the mail that it sent for Gerda's first turn
against Hans. Each holds the data of `up --demo`, and a queued invitation to Hans for the next game.
"""

import gzip
from dataclasses import dataclass
from datetime import datetime, timedelta
from pathlib import Path

from django.utils import timezone

from zatre_site.backup.file import read_heading

SECRET_KEY = "the-key-of-the-release-test-and-of-nothing-else-at-all"


@dataclass(frozen=True)
class Snapshot:
    name: str

    @property
    def directory(self) -> Path:
        return Path(__file__).with_name(self.name)

    def extract_database(self, path: Path) -> Path:
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(gzip.decompress((self.directory / "zatre.sqlite3.gz").read_bytes()))
        return path

    def write_clock_hook(self, directory: Path) -> dict[str, str]:
        """Return environment variables that set a process's clock to one day after the snapshot.

        On the real clock the gap would grow to `UNLIKELY_OUTAGE`, after which tournaments wait for a day.
        """
        made_at = datetime.fromisoformat(read_heading(self.directory / "site.backup").made_at)
        offset = (made_at + timedelta(days=1) - timezone.now()).total_seconds()
        source = f"import time, time_machine\ntime_machine.travel(time.time() + {offset}).start()\n"
        (directory / "sitecustomize.py").write_text(source)
        return {"PYTHONPATH": str(directory)}


FIRST_RELEASE = Snapshot("0.1.0-first")
"""Also has a deleted account, a guest and a paused address."""
SECOND_RELEASE = Snapshot("0.1.0-last")
"""From commit 6a88aec on Python 3.11, still numbered 0.1.0. A league, a match and a Swiss are running.

`api_tokens.json` holds the tokens that it issued to the demo's players.
"""
