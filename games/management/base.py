"""What our commands share.

A command's module is imported before `django.setup()`, so it uses `lazy import` for every module that imports a model.
"""

import sqlite3
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from io import TextIOWrapper
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, call_command
from django.db import OperationalError, connection
lazy from django.db.migrations.executor import MigrationExecutor

from games.lib.errors import Refused
from games.lib.text import one_line

MIGRATION_LOCK = int.from_bytes(b"zatre")


@contextmanager
def migration_lock() -> Iterator[None]:
    """Machines that share a PostgreSQL database take turns. The lock ends with its connection, and can be nested."""
    if connection.vendor != "postgresql":
        yield
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [MIGRATION_LOCK])
        try:
            yield
        finally:
            if connection.is_usable():
                cursor.execute("SELECT pg_advisory_unlock(%s)", [MIGRATION_LOCK])


class SiteCommand(BaseCommand):
    """Works straight after cloning, and reports a refusal as a sentence with exit code 1."""

    requires_system_checks: list[str] = []
    suppressed_base_arguments = {
        "--version",
        "--verbosity",
        "--settings",
        "--pythonpath",
        "--no-color",
        "--force-color",
    }
    needs_apps = True
    """If false, the entry point skips `django.setup()`, so the command can use no model and no translation."""
    needs_database = True

    def execute(self, *args: Any, **options: Any) -> Any:
        if isinstance(sys.stdout, TextIOWrapper):
            # A terminal that lacks a letter of someone's name must not end the command.
            sys.stdout.reconfigure(errors="backslashreplace")
        try:
            if self.needs_database:
                self.migrate()
            return super().execute(*args, **options)
        except Refused as refusal:
            raise CommandError(refusal.message) from None
        except OperationalError as error:
            raise CommandError(f"The database does not answer. Check DATABASE_URL. {one_line(str(error))}") from None

    def migrate(self) -> None:
        # Two first commands at once must not migrate together. SQLite is the standard library's one portable lock.
        with closing(sqlite3.connect(settings.DATA_DIR / "migrate.lock", timeout=600)) as lock:
            lock.execute("BEGIN EXCLUSIVE")
            with migration_lock():
                executor = MigrationExecutor(connection)
                if executor.migration_plan(executor.loader.graph.leaf_nodes()):
                    self.stderr.write("Preparing the database.", style_func=str)
                    call_command("migrate", verbosity=0, interactive=False)
