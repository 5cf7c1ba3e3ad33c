from argparse import ArgumentParser
from contextlib import suppress
from functools import partial
from typing import Any

from django.db import connections
lazy from granian import Granian
lazy from granian.constants import HTTPModes, Interfaces
lazy from granian.http import HTTP1Settings
lazy from granian.log import LogLevels

from zatre_site.management.commands.up import LOOPBACK, check_host, port, remember_trial_url
from zatre_site.management.service import ServiceCommand, count
lazy from zatre_site.serving import one_process, uploads, web_worker

GRACE_SECONDS = 10
MAX_OPEN_FILES = 32_768
"""Per worker. Granian has no connection limit, so this one and `MAX_HEADER_BYTES` bound the memory of idle clients."""
LOGGING = {"loggers": {name: {"handlers": [], "propagate": True} for name in ("_granian", "granian.access")}}


class Command(ServiceCommand):
    help = "Serves the pages, the API and the static files until Ctrl-C."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default=LOOPBACK, help="the address to listen on, once ZATRE_BASE_URL is set")
        parser.add_argument("--port", type=port, default=8000, help="default: 8000")
        parser.add_argument("--workers", type=count, default=2, help="processes, about one a core (default: 2)")
        parser.add_argument("--threads", type=count, default=4, help="in each process (default: 4)")

    def handle(self, *args: Any, **options: Any) -> None:
        check_host(options["host"])
        # Granian would share a port that another of its kind has, so we try the port first.
        with one_process.listen(options["host"], options["port"], "--port") as probe:
            host, number, *_ = probe.getsockname()
        remember_trial_url(number)
        # This process only supervises the workers.
        connections.close_all()
        _set_open_file_limit()
        self.stderr.write(f"The site is served at {host}:{number}.", style_func=str)
        Granian(
            "zatre_site.wsgi:application",
            address=host,
            port=number,
            interface=Interfaces.ASGINL,
            # While granian waits to learn the version, no timeout runs.
            http=HTTPModes.http1,
            http1_settings=HTTP1Settings(
                header_read_timeout=uploads.PATIENCE_SECONDS * 1000, max_buffer_size=uploads.MAX_HEADER_BYTES
            ),
            # Granian answers 503 past this many queued requests. Each holds a file, so the queue stays below it.
            backpressure=MAX_OPEN_FILES,
            websockets=False,
            workers=options["workers"],
            respawn_failed_workers=True,
            workers_kill_timeout=GRACE_SECONDS,
            log_level=LogLevels.error,
            log_dictconfig=LOGGING,
        ).serve(target_loader=partial(web_worker.load, threads=options["threads"]))


def _set_open_file_limit() -> None:
    """A service starts with a soft limit of 1,024. Workers inherit the new one."""
    with suppress(ImportError):
        import resource

        _soft_limit, hard_limit = resource.getrlimit(resource.RLIMIT_NOFILE)
        resource.setrlimit(resource.RLIMIT_NOFILE, (min(MAX_OPEN_FILES, hard_limit), hard_limit))
