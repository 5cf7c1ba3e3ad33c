"""What the commands that keep running share."""

import os
import sys
import time
from argparse import ArgumentTypeError
from typing import Any

from django.conf import settings
from django.core.management import CommandError
from django.db import OperationalError, connection

from games.lib.text import one_line
from games.management.base import SiteCommand
lazy from zatre_site.serving import readiness
lazy from zatre_site.serving.keys.agreement import is_the_sites_key

RETRY_SECONDS = 1
MOST_AT_ONCE = 256


def count(text: str) -> int:
    if not (text.isdecimal() and 1 <= int(text) <= MOST_AT_ONCE):
        raise ArgumentTypeError(f"“{text}” is not a number from 1 to {MOST_AT_ONCE}")
    return int(text)


class ServiceCommand(SiteCommand):
    """Refuses to start on unsafe settings, and waits for a database that is not there yet."""

    needs_broker = False
    waits_for_database = True

    def run_from_argv(self, argv: list[str]) -> None:
        # Child processes are spawned with `python -c`, which would prepend the working directory to `sys.path`.
        os.environ["PYTHONSAFEPATH"] = "1"
        super().run_from_argv(argv)

    def execute(self, *args: Any, **options: Any) -> Any:
        faults = readiness.faults()
        if self.needs_broker and not settings.HAS_REDIS:
            faults += ["This command gets its work through Redis. Set REDIS_URL, or run “up”, which needs none."]
        if faults:
            raise CommandError("\n".join(faults))
        try:
            return super().execute(*args, **options)
        except KeyboardInterrupt:
            sys.exit(0)

    def migrate(self) -> None:
        said = ""
        while True:
            try:
                super().migrate()
                return self._check_key()
            except OperationalError as error:
                if connection.vendor == "sqlite" or not self.waits_for_database:
                    raise
                words = f"Waiting for the database. If this lasts, check DATABASE_URL. {one_line(str(error))}"
            if words != said:
                self.stderr.write(said := words, style_func=str)
            connection.close()
            time.sleep(RETRY_SECONDS)

    def _check_key(self) -> None:
        if not (settings.TRIAL_MODE or is_the_sites_key()):
            raise CommandError(
                "This database is used with another secret key. Set ZATRE_SECRET_KEY to the same value on every "
                "machine. If you mean to change the key, run “adopt_key” once."
            )
