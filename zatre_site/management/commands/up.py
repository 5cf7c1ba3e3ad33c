import os
import signal
import sys
import threading
from argparse import ArgumentParser, ArgumentTypeError
from typing import Any

from django.conf import settings
from django.core.management import CommandError
from django.db import connection

from zatre_site.management.service import ServiceCommand
lazy from games.inbox.transport import listener
lazy from games.inbox.transport.mailbox import Account
lazy from games.outbox.delivery import release_leases
lazy from zatre_site.management import demo
lazy from zatre_site.serving import one_process

LOOPBACK = "127.0.0.1"


def port(text: str) -> int:
    if not (text.isdecimal() and int(text) < 2**16):
        raise ArgumentTypeError(f"“{text}” is not a port from 0 to 65535")
    return int(text)


def check_host(host: str) -> None:
    if settings.TRIAL_MODE and host != LOOPBACK:
        raise CommandError("A trial listens on loopback only. Set ZATRE_BASE_URL to the site's public address.")


def remember_trial_url(number: int) -> None:
    if settings.TRIAL_MODE:
        settings.SITE_URL = f"http://localhost:{number}"
        (settings.DATA_DIR / "trial_url").write_text(settings.SITE_URL)


class Command(ServiceCommand):
    help = "Migrates, then runs the site, the SMTP listener, a Celery worker and beat until Ctrl-C."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--port", type=port, default=8000, help="for the site (default: 8000)")
        parser.add_argument("--mail-port", type=port, default=8025, help="for replies over SMTP (default: 8025)")
        parser.add_argument("--lmtp", action="store_true", help="speak LMTP instead of SMTP on the mail port")
        parser.add_argument("--host", default=LOOPBACK, help="the address to listen on, once ZATRE_BASE_URL is set")
        parser.add_argument(
            "--demo", action="store_true", help="add sample players, games and a club with tournaments, once"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        check_host(options["host"])
        if options["demo"] and not settings.TRIAL_MODE:
            raise CommandError("--demo makes accounts with a known password, so it works in trial mode only.")
        web = one_process.listen(options["host"], options["port"], "--port")
        mail = one_process.listen(options["host"], options["mail_port"], "--mail-port")
        remember_trial_url(web.getsockname()[1])
        if connection.vendor == "sqlite":
            release_leases()
        if options["demo"] and not demo.exists():
            self.stderr.write("Playing the demo's games.", style_func=str)
            demo.create()

        stop = threading.Event()
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, lambda *_: stop.set())
        threads = one_process.start(web, mail, lmtp=options["lmtp"])
        self.stdout.write(_directions(listener.describe(mail, lmtp=options["lmtp"]), has_demo=options["demo"]))
        self.stdout.flush()
        while not stop.wait(1):
            if dead := [thread.name for thread in threads if not thread.is_alive()]:
                self._exit(f"The {dead[0]} has stopped, so the site stops too.", code=1)
        self._exit("Stopped.", code=0)

    def _exit(self, words: str, code: int) -> None:
        """Waits for no thread: one may hang on a mail server, and what is cut off is done again later."""
        print(words, file=sys.stderr, flush=True)
        os._exit(code)


def _directions(way_in: str, has_demo: bool) -> str:
    lines = ["", f"Zatre by post is running at {settings.SITE_URL}/", ""]
    if settings.HAS_TRIAL_MAILBOX:
        lines += [f"  Mail      stays on this machine: read and answer it at {settings.SITE_URL}/mailbox/"]
    if settings.IMAP:
        way_in = f"fetched from {Account(**settings.IMAP)}, and {way_in}"
    lines += [f"  Replies   are {way_in}", f"  Data      is in {settings.DATA_DIR}", ""]
    if has_demo:
        lines += [f"Try this: log in as {demo.NEWCOMER_ADDRESS} with the password {demo.PASSWORD}. It is your move."]
        lines += ["Or open the mailbox, and reply to a turn mail with its example."] * settings.HAS_TRIAL_MAILBOX
    else:
        lines += ["Try this: sign up, confirm your address from the mail, and challenge bot-easy or a friend."]
        lines += ["With --demo there are players and games to start from."] * settings.TRIAL_MODE
    return "\n".join([*lines, "Ctrl-C stops the site."])
