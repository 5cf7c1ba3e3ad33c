"""Shows that a web server is running. While none is, the clocks stand still."""

import logging
import time
from threading import Thread

from django.conf import settings
from django.db import Error, connection

from games.clocks.outages.deferrals import note_restart
from games.clocks.outages.heartbeats import beat
from games.clocks.outages.models import Cause
from games.models import Game

logger = logging.getLogger(__name__)


def start() -> None:
    Thread(target=_beat_for_ever, name="pulse", daemon=True).start()


def _beat_for_ever() -> None:
    has_begun = False
    while True:
        try:
            # At a site's first start, the pulse that one process finds is that of another which started with it.
            if not has_begun and settings.MAIL_COMES_BY == "webhook" and Game.objects.exists():
                note_restart(Cause.SERVING)
            has_begun = True
            beat(Cause.SERVING)
        except Error as error:
            logger.warning("Could not record that the web server is running: %s", error)
        connection.close()
        time.sleep(settings.SWEEP_SECONDS)
