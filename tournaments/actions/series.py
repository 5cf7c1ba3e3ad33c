"""A tournament that a club holds every week or month. Only the newest of a series has the date of the next."""

import re
from dataclasses import replace
from datetime import datetime

from django.db import transaction

from games.players.models import Player
from tournaments import admission, notices, pace
from tournaments.actions import opening
from tournaments.actions.locking import lock, lock_as_organiser, stated
from tournaments.actions.plan import Plan
from tournaments.clubs import actions as clubs
from tournaments.models import LONGEST_NAME, Entry, Tournament

MOST_UNPLAYED = 4
"""After so many in a row without an entrant, a series stops inviting."""

_NUMBER = re.compile(r" #([0-9]{1,6})$")


@transaction.atomic
def repeat_if_due(tournament_id: int, now: datetime) -> None:
    """The next starts at once, with new deals and no entrants, and the club is invited."""
    last = lock(tournament_id)
    if last.repeats_at is None or now < last.repeats_at:
        return
    club, following = clubs.lock(last.club), last.repeats_at
    _end_series(last)
    if club.is_closed or not last.organisers().exists():
        return
    if _is_unplayed(last):
        notices.tell(last.log.create(act="series_lapsed", facts={"count": MOST_UNPLAYED}), last.organisers())
        return
    plan = replace(Plan.of(last), name=_numbered(last.name), entries_close_at=None, starts_by_itself=False)
    tournament = opening.start_with(club, plan, (), now)
    # Dates that passed while the site was down are left out.
    while following <= now:
        following = pace.next_time(following, last.repeats, tournament.time_zone)
    tournament.repeats_at, tournament.is_hidden = following, last.is_hidden
    tournament.save()
    admission.choose(tournament, admission.members_named(club, plan.chosen or ()))
    notices.send(notices.opened, tournament, admission.invited(tournament))


@transaction.atomic
def stop_repeating(tournament_id: int, organiser: Player, reason: str) -> None:
    """This one is played to its end. Twice is the same as once."""
    tournament = lock_as_organiser(tournament_id, organiser)
    if tournament.will_repeat:
        tournament.log.create(act="series_stopped", organiser=organiser, reason=stated(reason))
        tournament.repeats = ""
        _end_series(tournament)


def _end_series(tournament: Tournament) -> None:
    tournament.repeats_at = None
    tournament.save()


def _is_unplayed(last: Tournament) -> bool:
    latest = list(last.club.tournaments.filter(repeats=last.repeats).order_by("-pk")[:MOST_UNPLAYED])
    return len(latest) == MOST_UNPLAYED and not Entry.objects.filter(tournament__in=latest).exists()


def _numbered(name: str) -> str:
    number = _NUMBER.search(name)
    ending = f" #{int(number[1]) + 1 if number else 2}"
    return _NUMBER.sub("", name)[: LONGEST_NAME - len(ending)] + ending
