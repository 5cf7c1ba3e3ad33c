"""Moves the calendar by the time that outages have added to the clocks."""

from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Min

from games.clocks.clock import length, merged
from games.clocks.outages.heartbeats import ended_outages_since
from tournaments import notices
from tournaments.actions import calendar
from tournaments.actions.locking import lock
from tournaments.models import Round, Tournament
from tournaments.notices.parts import entrants_of

WORTH_A_MAIL = timedelta(hours=1)
"""Shorter outages add up until they are."""


def credit_outages() -> None:
    running = calendar.rounds_on_the_clock()
    earliest = running.aggregate(earliest=Min("credited_until"))["earliest"]
    outages = ended_outages_since(earliest) if earliest else ()
    for round_ in running if length(outages) >= WORTH_A_MAIL else ():
        lost = list(merged(outages, since=round_.credited_until)) if round_.credited_until else []
        if length(lost) >= WORTH_A_MAIL:
            _credit(round_, length(lost), until=lost[-1].end)


def postpone(tournament: Tournament, delay: timedelta) -> None:
    """Needs the tournament's lock."""
    if moved := calendar.move(tournament, delay):
        entry = tournament.log.create(act="outage", facts={"seconds": moved.total_seconds()})
        notices.send(notices.slipped, tournament, entrants_of(tournament), entry=entry.pk)


@transaction.atomic
def _credit(round_: Round, delay: timedelta, until: datetime) -> None:
    tournament = lock(round_.tournament_id)
    if Round.objects.filter(pk=round_.pk, credited_until=round_.credited_until).update(credited_until=until):
        postpone(tournament, delay)
