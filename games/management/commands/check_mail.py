from argparse import ArgumentParser, ArgumentTypeError
from typing import Any

from django.core.exceptions import ValidationError
from django.core.management import CommandError
from django.core.validators import validate_email

from games.management.base import SiteCommand
lazy from games.inbox.transport.loop_check import Broken, Check

LONGEST_WAIT = 3600


def seconds(text: str) -> int:
    if not (text.isdecimal() and 1 <= int(text) <= LONGEST_WAIT):
        raise ArgumentTypeError(f"“{text}” is not a number of seconds from 1 to {LONGEST_WAIT}")
    return int(text)


class Command(SiteCommand):
    help = "Sends a mail round the configured loop, and says which step fails."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("address", nargs="?", default="", help="send it to this person, and wait for their reply")
        parser.add_argument("--wait", type=seconds, metavar="SECONDS", help="default: 60, or 300 with an address")

    def handle(self, *args: Any, **options: Any) -> None:
        address = options["address"].strip()
        check = Check(options["wait"] or (300 if address else 60), self._passed, self._progress)
        try:
            if address:
                validate_email(address)
            check.run(address)
        except ValidationError:
            raise CommandError(f"“{address}” is not a mail address.") from None
        except Broken as broken:
            raise CommandError(str(broken)) from None
        self.stdout.write("Mail goes out and comes back.")

    def _passed(self, step: str) -> None:
        self.stdout.write(f"ok  {step}")
        self.stdout.flush()

    def _progress(self, words: str) -> None:
        self.stderr.write(words, style_func=str)
