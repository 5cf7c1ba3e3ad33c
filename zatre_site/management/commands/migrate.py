from typing import Any

from django.core.management.commands import migrate

from games.management.base import migration_lock
lazy from zatre_site.backup.ids import keeping_last_ids


class Command(migrate.Command):
    """Django's own, one machine at a time."""

    def handle(self, *args: Any, **options: Any) -> None:
        with migration_lock(), keeping_last_ids():
            super().handle(*args, **options)
