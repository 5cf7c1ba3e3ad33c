import signal
from argparse import ArgumentParser
from contextlib import suppress
from typing import Any

from django.conf import settings
from django.core.management import CommandError

from games.lib.text import one_line
from zatre_site.management.service import ServiceCommand
lazy from games.inbox.transport.fetching import fetch_for_ever, fetch_once
lazy from games.inbox.transport.mailbox import FAULTS, Account


class Command(ServiceCommand):
    help = "Takes replies from the mailbox in IMAP_URL until Ctrl-C."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--once", action="store_true", help="take what is there, and stop")

    def execute(self, *args: Any, **options: Any) -> Any:
        # Runs from cron must not pile up.
        self.waits_for_database = not options["once"]
        return super().execute(*args, **options)

    def handle(self, *args: Any, **options: Any) -> None:
        if not settings.IMAP:
            raise CommandError(
                "There is no mailbox to fetch from. Set IMAP_URL: docs/operators/mail.md has the recipe."
            )
        account = Account(**settings.IMAP)
        if options["once"]:
            try:
                self.stdout.write(f"Mails stored: {fetch_once(account)}")
            except FAULTS as error:
                raise CommandError(f"Could not fetch from {account}. Check IMAP_URL. {one_line(str(error))}") from None
            return
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        with suppress(KeyboardInterrupt):
            self.stderr.write(f"Replies are fetched from {account}.", style_func=str)
            fetch_for_ever(account)
