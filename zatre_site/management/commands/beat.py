import signal
from typing import Any

from django.conf import settings
from django.db import connections
lazy from celery.beat import Service

from zatre_site.management.service import ServiceCommand
lazy from zatre_site.celery import app


class Command(ServiceCommand):
    help = "Asks the workers for a sweep every few seconds, until Ctrl-C. A second one does no harm."
    needs_broker = True

    def handle(self, *args: Any, **options: Any) -> None:
        connections.close_all()
        app.loader.import_default_modules()
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        self.stderr.write(f"A sweep is asked for every {settings.SWEEP_SECONDS} seconds.", style_func=str)
        Service(app, max_interval=1, scheduler_cls=app.conf.beat_scheduler).start()
