from argparse import ArgumentParser
from datetime import UTC, datetime
from typing import Any

from django.conf import settings
from django.core.management import CommandError

from games.management.base import SiteCommand
lazy from games.jobs.sweep import sweep_all

YEARS = range(2000, 3000)


class Command(SiteCommand):
    help = "Does once what beat does: reminders, timeouts, expiry and bots' moves. Sends the mail that results."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--at", metavar="ISO-TIME", help="take what would be due at this time (trial mode only)")

    def handle(self, *args: Any, **options: Any) -> None:
        if options["at"] and not settings.TRIAL_MODE:
            raise CommandError("--at works in trial mode only: on a real site it would end people's games early.")
        self.stdout.write(f"Mails sent: {sweep_all(_moment(options['at']) if options['at'] else None)}")


def _moment(text: str) -> datetime:
    try:
        moment = datetime.fromisoformat(text.strip())
    except ValueError:
        moment = None
    if moment is None or moment.year not in YEARS:
        raise CommandError(f"“{text}” is not a time from the years 2000 to 2999. Write it like 2027-05-04T09:12+02:00.")
    return moment if moment.tzinfo else moment.replace(tzinfo=UTC)
