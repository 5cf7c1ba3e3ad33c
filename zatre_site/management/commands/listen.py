import asyncio
import signal
from argparse import ArgumentParser
from contextlib import suppress
from typing import Any

from zatre_site.management.commands.up import LOOPBACK, check_host, port
from zatre_site.management.service import ServiceCommand
lazy from games.inbox.transport import listener
lazy from zatre_site.serving import one_process


class Command(ServiceCommand):
    help = "Takes replies over SMTP or LMTP until Ctrl-C."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--port", type=port, default=8025, help="default: 8025")
        parser.add_argument("--host", default=LOOPBACK, help="the address to listen on, once ZATRE_BASE_URL is set")
        parser.add_argument("--lmtp", action="store_true", help="speak LMTP instead of SMTP")

    def handle(self, *args: Any, **options: Any) -> None:
        check_host(options["host"])
        listening = one_process.listen(options["host"], options["port"], "--port")
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        with suppress(KeyboardInterrupt):
            self.stderr.write(f"Replies are {listener.describe(listening, lmtp=options['lmtp'])}.", style_func=str)
            asyncio.run(listener.serve(listening, lmtp=options["lmtp"]))
