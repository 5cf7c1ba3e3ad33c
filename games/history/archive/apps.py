from collections.abc import Sequence
from typing import Any

from django.apps import AppConfig
from django.db.migrations import Migration
from django.db.models.signals import post_migrate


class ArchiveConfig(AppConfig):
    name = "games.history.archive"

    def ready(self) -> None:
        post_migrate.connect(_file_older_games, sender=self)


def _file_older_games(plan: Sequence[tuple[Migration, bool]] = (), **_signal: Any) -> None:
    """A migration cannot do this, because the shelves of the packages above need their current models."""
    from games.history.archive.shelves import file_missing

    if any(migration.app_label == "archive" and not is_backwards for migration, is_backwards in plan):
        file_missing()
