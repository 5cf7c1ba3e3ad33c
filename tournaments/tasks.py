"""Celery's way in."""

from celery import shared_task
from django.utils import timezone

from games.clocks.outages.steps import clock_is_in_doubt
from games.lib.wakeups import wake
from tournaments.actions import advance_due, stepping
from tournaments.clubs import roster_queue
from tournaments.leagues import seasons

INVITATIONS_PER_TASK = 50
"""Then the task goes to the back of the queue, so that a long list holds up no clock and no mail."""


@shared_task(name="tournaments.tasks.advance_tournaments")
def advance_tournaments() -> None:
    """What beat asks for every few seconds."""
    if not clock_is_in_doubt():
        advance_due(timezone.now(), defer_slow_pairing=True)


@shared_task(name=stepping.SLOW_PAIRING_TASK)
def pair_large_field() -> None:
    """Routed to the `bots` queue, so that it occupies no worker of the sweep, the mail or the other tournaments."""
    if not clock_is_in_doubt():
        stepping.pair_large_field(timezone.now())


@shared_task(name=seasons.TASK)
def advance_leagues() -> None:
    if not clock_is_in_doubt():
        seasons.advance_due(timezone.now())


@shared_task(name="tournaments.tasks.invite_from_rosters")
def invite_from_rosters() -> None:
    roster_queue.invite_waiting(most=INVITATIONS_PER_TASK)
    if roster_queue.waiting().exists():
        wake(invite_from_rosters.name)
