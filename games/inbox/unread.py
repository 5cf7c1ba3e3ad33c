"""Works through the stored mail, oldest first. Any number of workers may do so at once."""

import logging
from contextlib import suppress
from dataclasses import replace
from datetime import datetime, timedelta
from queue import Empty, SimpleQueue

from django.db import DatabaseError, InterfaceError, transaction
from django.db.models import F, Q, QuerySet
from django.utils import timezone

from games.inbox.answering import answer
from games.inbox.blame import is_machines_fault
from games.inbox.closed_formats import explain_closed_format
from games.inbox.locking import lock_for_mail
from games.inbox.models import Incoming
from games.inbox.parsing import read_reply
from games.inbox.setting_aside import set_aside
from games.lib.leases import back_off, first_free, leased, was_last
from games.lib.wakeups import wake
from games.models import Seat
from games.players.senders import own_spelling

logger = logging.getLogger(__name__)

SLOWEST_RETRY = timedelta(hours=1)
MOST_TRIES = 6
"""They take about five minutes."""

_excused: SimpleQueue[int] = SimpleQueue()
"""A mail's id for each try that failed through the machine. It waits here until the database takes writes again."""


def read_unread(most: int | None = None) -> int:
    """Returns how many mails were dealt with. After `most` tries the rest is left to a new task."""
    count = 0
    _give_back_tries()
    for number, incoming in enumerate(leased(lambda: _next_due(timezone.now()), _next_try), 1):
        count += _read(incoming)
        if number == most:
            wake("games.tasks.read_mail")
            break
        if was_last(incoming):
            break  # Mail that has come since has asked for a task of its own.
    return count


def has_unread(game_id: int, before: datetime) -> bool:
    """Whether a move for this game, or its mover's vacation, may still lie in the inbox."""
    mover = Seat.objects.filter(game=game_id, number=F("game__to_move")).values("player")
    unread = Incoming.objects.filter(read_at=None, received_at__lte=before)
    return unread.filter(Q(answers__game_id=game_id) | Q(answers__player__in=mover)).exists()


def _next_due(now: datetime) -> QuerySet[Incoming]:
    is_due = Q(retry_at=None) | Q(retry_at__lte=now)
    due = Incoming.objects.filter(is_due, read_at=None).order_by("received_at", "pk")
    return first_free(due.select_related("answers__player"))


def _next_try(incoming: Incoming) -> dict[str, object]:
    """Set before each try, so that a mail which kills its worker is postponed like one that fails."""
    wait = back_off(incoming.attempts, SLOWEST_RETRY)
    return {"attempts": incoming.attempts + 1, "retry_at": timezone.now() + wait}


def _read(incoming: Incoming) -> bool:
    try:
        if incoming.attempts > MOST_TRIES:
            set_aside(incoming)
            return True
        reading = read_reply(bytes(incoming.raw))
        if player := incoming.answers.player:
            reading = replace(reading, sender=own_spelling(player, reading.sender))
        # The mark and the effect share a transaction, so a mail takes effect once, wherever a worker dies.
        with transaction.atomic():
            lock_for_mail(incoming, reading)
            outcome = explain_closed_format(incoming, reading) or answer(incoming, reading)
            # Last, because whoever deletes an account comes to its mail with the player and the games locked.
            unread = Incoming.objects.filter(pk=incoming.pk, read_at=None)
            if not unread.update(read_at=timezone.now(), outcome=outcome):
                transaction.set_rollback(True)
                return False
    except Exception as error:
        logger.exception("Could not deal with %s. It will be tried again.", incoming)
        if is_machines_fault(error):
            _excused.put(incoming.pk)
            _give_back_tries()
        return False
    return True


def _give_back_tries() -> None:
    with suppress(Empty):
        while pk := _excused.get_nowait():
            try:
                Incoming.objects.filter(pk=pk, attempts__gt=0).update(attempts=F("attempts") - 1)
            except DatabaseError, InterfaceError:
                _excused.put(pk)
                return
