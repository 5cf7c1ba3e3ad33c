"""Sends the rows that are due. Any number of workers may do so at once."""

import logging
import time
from contextlib import nullcontext
from datetime import datetime
from functools import partial

from django.core.cache import cache
from django.core.mail import EmailMessage, mailers
from django.core.mail.backends.base import BaseEmailBackend
from django.db import transaction
from django.utils import timezone

from games.clocks.outages import heartbeats
from games.clocks.outages.models import Cause
from games.lib.leases import back_off, leased, renewing, was_last, write
from games.lib.redaction import describe, redact
from games.lib.text import one_line
from games.lib.wakeups import wake
from games.outbox import bounces, quota, refusals
from games.outbox.due import held_until, is_any_due, next_due
from games.outbox.faults import Trouble
from games.outbox.message import build_message
from games.outbox.models import Mail
from games.outbox.notices import NOTICES, Role
from games.outbox.refusals import GIVE_UP_AFTER, LEASE, PROBING, SLOWEST_RETRY, Blame
from games.outbox.sending import Failure, hang_up, send

logger = logging.getLogger(__name__)

SECONDS_PER_TASK = 5


class _Stop(Exception):
    """No other mail can leave now either."""


def deliver_due(at: datetime | None = None, most: int | None = None) -> int:
    """Returns how many mails left. `at` decides only which are due: leases and retries keep real time.

    `most` is for a task. It shares the connections with the others, and after so many rows, or a few seconds, leaves
    the rest to a new task.
    """
    is_task, is_out = most is not None, heartbeats.is_out(Cause.SENDING)
    if is_out and not refusals.server_is_worth_trying(may_rest=is_task):
        return 0
    connection, count, began = mailers.default, 0, time.monotonic()
    try:
        for number, mail in enumerate(leased(lambda: next_due(_moment(at), shares_connections=is_task), _lease), 1):
            has_left = _deliver(mail, connection, _moment(at))
            if has_left and is_out:
                refusals.end_outage()
            count, is_out = count + has_left, not has_left and heartbeats.is_out(Cause.SENDING)
            if is_task and (number == most or time.monotonic() - began > SECONDS_PER_TASK):
                wake("games.tasks.deliver_mail")
                break
            # A mail that was queued meanwhile may have found every connection taken, and so falls to this worker.
            if was_last(mail) and not is_any_due(_moment(at)):
                break
    except _Stop:
        pass
    finally:
        hang_up(connection)
    return count


def release_leases() -> None:
    """For a start at which no other worker can be sending: what a killed process had claimed goes out at once."""
    Mail.objects.filter(state=Mail.State.WAITING).update(leased_until=None, is_in_flight=False)
    cache.delete(PROBING)


def _moment(at: datetime | None) -> datetime:
    now = timezone.now()
    return max(at or now, now)


def _lease(mail: Mail) -> dict[str, object]:
    return {"leased_until": timezone.now() + LEASE, "is_in_flight": True, "attempts": mail.attempts + 1}


def _deliver(mail: Mail, connection: BaseEmailBackend, now: datetime) -> bool:
    message = _worded(mail, now)
    if message is None:
        return False
    address, in_flight = message.to[0], Mail.objects.filter(pk=mail.pk, is_in_flight=True)
    try:
        with renewing(LEASE, lambda: in_flight.update(leased_until=timezone.now() + LEASE)):
            failure = quota.spend_on(partial(send, message, connection))
            blame = refusals.blame(mail, failure, address) if failure else Blame()
    except quota.UsedUp:
        _put_back(mail, attempts=mail.attempts - 1)
        raise _Stop from None
    if failure is None:
        _close(mail, Mail.State.SENT, now, address=address, sent_at=timezone.now(), error="")
        bounces.note_taken(mail)
    elif blame.trouble:
        _hold_against_address(mail, failure, blame.trouble, address, now)
    else:
        _hold_against_us(mail, failure, blame.stops_all)
    return failure is None


def _worded(mail: Mail, now: datetime) -> EmailMessage | None:
    """None once the row is dealt with in another way."""
    try:
        if later := held_until(mail, now):
            _put_back(mail, not_before=later, latest=later, attempts=0)
            return None
        message = build_message(mail)
    except Exception as error:
        _retry_wording(mail, error, now)
        return None
    if message is None:
        is_paused = mail.player is not None and mail.player.is_mail_paused
        refused_at = mail.refused_at or (timezone.now() if is_paused else None)
        _close(mail, Mail.State.DROPPED, now, once=None, refused_at=refused_at)
    return message


def _retry_wording(mail: Mail, error: Exception, now: datetime) -> None:
    """The mail about a turn is never given up for a fault of ours, because its reader's clock waits for it."""
    reason, since, notice = _logged(mail, error), mail.failing_since or timezone.now(), NOTICES.get(mail.notice)
    if timezone.now() - since < GIVE_UP_AFTER or (notice and notice.role == Role.TURN):
        wait = back_off(mail.attempts - 1, SLOWEST_RETRY)
        _put_back(mail, leased_until=timezone.now() + wait, failing_since=since, error=reason)
    else:
        _close(mail, Mail.State.FAILED, now, error=reason)


def _hold_against_us(mail: Mail, failure: Failure, stops_all: bool) -> None:
    heartbeats.begin(Cause.SENDING)
    reason = _logged(mail, failure.error, "" if failure.is_before_content else refusals.TEXT_NOT_TAKEN)
    if stops_all:
        _put_back(mail, attempts=mail.attempts - 1, error=reason)
        raise _Stop
    _put_back(mail, leased_until=timezone.now() + back_off(mail.attempts - 1, SLOWEST_RETRY), error=reason)


def _hold_against_address(mail: Mail, failure: Failure, trouble: Trouble, address: str, now: datetime) -> None:
    real_now, reason = timezone.now(), _logged(mail, failure.error)
    since = mail.failing_since or real_now
    fields = {"failing_since": since, "refused_at": mail.refused_at or real_now, "error": reason}
    is_final = trouble == Trouble.DEAD or real_now - since >= GIVE_UP_AFTER
    if is_final:
        _close(mail, Mail.State.FAILED, now, address=address, **fields)
    else:
        _put_back(mail, leased_until=real_now + refusals.next_try(mail, failure), **fields)
    words = one_line(redact("{} {}".format(*failure.reply))) if failure.reply else reason
    bounces.note_trouble(mail, trouble, words, is_final=is_final)


def _logged(mail: Mail, error: Exception, label: str = "") -> str:
    reason = one_line(label + describe(error, known=[mail.token, *mail.facts.values()]))[:300]
    logger.warning("Could not send %s: %s", mail, reason, exc_info=None if isinstance(error, OSError) else error)
    return reason


def _put_back(mail: Mail, **fields: object) -> None:
    write(mail, **{"leased_until": None, "is_in_flight": False, **fields})


def _close(mail: Mail, state: Mail.State, now: datetime, **fields: object) -> None:
    notice = NOTICES.get(mail.notice)
    facts = {} if notice and notice.is_secret else mail.facts
    afterwards = notice.afterwards if notice else None
    with transaction.atomic() if afterwards else nullcontext():
        _put_back(mail, state=state, facts=facts, **fields)
        if afterwards:
            afterwards(mail, now)
