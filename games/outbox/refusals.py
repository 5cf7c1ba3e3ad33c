"""Whose fault it is that a mail did not leave, and when it is tried again.

It is ours, whatever the mail server says, unless other mail or a probe gets through.
"""

from dataclasses import dataclass
from datetime import timedelta

from django.conf import settings
from django.core.cache import cache
from django.utils import timezone

from games.clocks.outages import heartbeats
from games.clocks.outages.models import Cause, Outage
from games.lib.leases import back_off, renewing
from games.outbox.faults import Fault, Trouble, trouble_in
from games.outbox.models import Mail
from games.outbox.probe import Verdict, probe
from games.outbox.sending import BadAddress, Failure

LEASE = timedelta(seconds=settings.LEASE_SECONDS)
SLOWEST_RETRY = timedelta(minutes=15)
SLOWEST_RETRY_OF_PERMANENT = timedelta(hours=6)
GIVE_UP_AFTER = timedelta(days=4)
SLOWEST_PROBE = timedelta(minutes=1)
PROBING = "outbox-probing"
RESTING = "outbox-resting"
TEXT_NOT_TAKEN = "Text not taken. "
"""Starts the error of a mail after which a probe needs a text too."""


@dataclass(frozen=True)
class Blame:
    trouble: Trouble | None = None
    """The address's. None if the fault is ours."""
    stops_all: bool = False
    """Whether there is no point in trying other mail."""


def blame(mail: Mail, failure: Failure, address: str) -> Blame:
    if isinstance(failure.error, BadAddress):
        return Blame(Trouble.DEAD)
    verdict = Verdict.FAILS if failure.is_certain else probe(address, with_content=not failure.is_before_content)
    # While a mail with this error waits, no probe can end the outage that it began. Other mail did, then.
    is_vouched_for = verdict == Verdict.UNKNOWN and bool(mail.error) and not heartbeats.is_out(Cause.SENDING)
    if verdict == Verdict.WORKS or is_vouched_for:
        return Blame(_trouble_of(failure))
    return Blame(stops_all=verdict == Verdict.FAILS)


def next_try(mail: Mail, failure: Failure) -> timedelta:
    """Hosts also say “never” when they mean “not today”, so such a mail is tried again too, but less often."""
    if failure.reply and failure.reply[0] >= 500:
        return back_off(3 * (mail.attempts - 1), SLOWEST_RETRY_OF_PERMANENT)
    return back_off(mail.attempts - 1, SLOWEST_RETRY)


def server_is_worth_trying(*, may_rest: bool) -> bool:
    """During an outage, which it ends if the server works. False too while another worker is finding out.

    `may_rest` leaves more time between probes as the outage goes on, because hosts ban those who log in too often.
    """
    seconds = LEASE.total_seconds()
    if (may_rest and cache.get(RESTING)) or not cache.add(PROBING, True, seconds):
        return False
    try:
        with_content = Mail.objects.filter(state=Mail.State.WAITING, error__startswith=TEXT_NOT_TAKEN).exists()
        with renewing(LEASE, lambda: cache.touch(PROBING, seconds)):
            verdict = probe(with_content=with_content)
        if verdict == Verdict.WORKS:
            end_outage()
        elif outage := Outage.objects.filter(cause=Cause.SENDING, end=None).first():
            cache.set(RESTING, True, min((timezone.now() - outage.start) / 20, SLOWEST_PROBE).total_seconds())
        return verdict != Verdict.FAILS
    finally:
        cache.delete(PROBING)


def end_outage() -> None:
    """Its days do not count towards giving a mail up."""
    if heartbeats.end(Cause.SENDING):
        Mail.objects.filter(state=Mail.State.WAITING).exclude(failing_since=None).update(failing_since=None)


def _trouble_of(failure: Failure) -> Trouble:
    """Only a permanent refusal of the recipient shows a dead address."""
    if failure.fault == Fault.ADDRESS:
        return Trouble.DEAD
    trouble = trouble_in("{} {}".format(*failure.reply)) if failure.reply else Trouble.OTHER
    return Trouble.OTHER if trouble == Trouble.DEAD else trouble
