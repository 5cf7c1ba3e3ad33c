"""The whole site in one process: web server, mail listener and fetcher, Celery worker and beat, each on a thread."""

import asyncio
import errno
import socket
import threading
from collections.abc import Callable

from celery import Celery
from celery.beat import Service
from django.conf import settings
from django.core.management import CommandError
from django.core.wsgi import get_wsgi_application

from games.inbox.transport import listener
from games.inbox.transport.fetching import fetch_for_ever
from games.inbox.transport.mailbox import Account
from games.lib.child_processes import Child
from zatre_site.celery import app, new_app
from zatre_site.serving import heartbeat, small_server

WEB_THREADS = 8
WORKER_THREADS = 6
THINKING_THREADS = 2


def listen(host: str, port: int, flag: str) -> socket.socket:
    try:
        return socket.create_server(
            (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET, backlog=1024
        )
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            advice = f"Stop the program that has it, or choose another with {flag}."
            raise CommandError(f"Port {port} is already in use. {advice}") from None
        raise CommandError(f"Cannot listen on {host}, port {port}: {error.strerror}. Check {flag}.") from None


def start(web: socket.socket, mail: socket.socket, *, lmtp: bool = False) -> list[threading.Thread]:
    """The threads end with the process. Nothing is lost by that, because all work is rows in the database."""
    app.loader.import_default_modules()
    Child.is_wanted = True
    server = small_server.create(get_wsgi_application(), web, WEB_THREADS)
    heartbeat.start()
    return [
        _thread("worker", _worker(app, "celery", WORKER_THREADS)),
        # An application has one choice of queues, so the second worker needs its own.
        _thread("bots' worker", _worker(new_app(), "bots", THINKING_THREADS)),
        _thread("beat", Service(app, max_interval=1, scheduler_cls=app.conf.beat_scheduler).start),
        _thread("mail listener", lambda: asyncio.run(listener.serve(mail, lmtp=lmtp))),
        *([_thread("mail fetcher", lambda: fetch_for_ever(Account(**settings.IMAP)))] if settings.IMAP else []),
        _thread("web server", server.run),
    ]


def _worker(application: Celery, queue: str, threads: int) -> Callable[[], object]:
    # With a prefetch limit, a worker on the in-process broker idles for two seconds whenever it reaches it.
    worker = application.WorkController(
        pool_cls="threads",
        concurrency=threads,
        queues=[queue],
        prefetch_multiplier=0,
        # Celery has one event loop for a process, which two workers cannot share.
        use_eventloop=False,
        without_heartbeat=True,
        without_mingle=True,
        without_gossip=True,
    )
    return worker.start


def _thread(name: str, run: Callable[[], object]) -> threading.Thread:
    thread = threading.Thread(target=run, name=name, daemon=True)
    thread.start()
    return thread
