import os
import socket
import sys
import threading
from argparse import ArgumentParser, ArgumentTypeError
from typing import Any

from django.conf import settings
from django.db import connections
lazy from celery.signals import setup_logging, worker_shutting_down

from zatre_site.management.service import ServiceCommand, count
lazy from zatre_site.celery import app

SECONDS_TO_STOP = 15


def queues(text: str) -> list[str]:
    names = [name.strip() for name in text.split(",")]
    if unknown := [name for name in names if name not in settings.CELERY_TASK_QUEUES]:
        raise ArgumentTypeError(f"“{unknown[0]}” is not one of {', '.join(settings.CELERY_TASK_QUEUES)}")
    return names


class Command(ServiceCommand):
    help = "Runs a Celery worker until Ctrl-C: mail and clocks on “celery”; bots, reviews and large pairings on “bots”."
    needs_broker = True

    def add_arguments(self, parser: ArgumentParser) -> None:
        every = ",".join(settings.CELERY_TASK_QUEUES)
        parser.add_argument("--queues", type=queues, default=every, help=f"default: {every}")
        parser.add_argument("--concurrency", type=count, default=4, help="processes (default: 4)")

    def handle(self, *args: Any, **options: Any) -> None:
        setup_logging.connect(_keep_our_logging)
        worker_shutting_down.connect(_stop_in_time)
        connections.close_all()
        self.stderr.write(f"Working on {' and '.join(options['queues'])}.", style_func=str)
        worker = app.Worker(
            hostname=f"{os.getpid()}@{socket.gethostname()}",
            queues=options["queues"],
            concurrency=options["concurrency"],
            prefetch_multiplier=1,
            quiet=True,
            without_heartbeat=True,
            without_mingle=True,
            without_gossip=True,
        )
        worker.start()
        sys.exit(worker.exitcode)


def _keep_our_logging(**_: Any) -> None:
    """Celery adds handlers and levels of its own unless this signal has a receiver."""


def _stop_in_time(**_: Any) -> None:
    """After a lost broker, Celery's pool can linger. Its children die with us, and cut-off work is done again."""
    timer = threading.Timer(SECONDS_TO_STOP, os._exit, [0])
    timer.daemon = True
    timer.start()
