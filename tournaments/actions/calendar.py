"""Laying out and moving a tournament's rounds. Each function that changes one needs the tournament's lock.

At real tables a round has no length: all lie on the event's date, which nothing moves.
"""

from datetime import datetime, timedelta
from math import ceil

from django.db.models import F, QuerySet

from games import actions as game_actions
from games.clocks.clock import NO_TIME, Interval
from games.lib.wakeups import wake
from games.models import Game
from tournaments import schedule
from tournaments.models import Round, Tournament
from tournaments.schedule import DAY

_DATES = ["starts_by", "ends_by", "spare"]


def on_the_clock() -> QuerySet[Tournament]:
    """The tournaments that an outage, a restore or a step of the system clock can disturb."""
    return Tournament.objects.filter(status=Tournament.Status.PLAYING, venue=Tournament.Venue.POST)


def rounds_on_the_clock() -> QuerySet[Round]:
    """One for each tournament: of rounds that started together, the last, which is also the last to end."""
    current = Round.objects.filter(state=Round.State.PLAYING, number=F("tournament__current_round"))
    return current.filter(tournament__in=on_the_clock())


def dates(tournament: Tournament, start: datetime, rounds: int) -> list[Interval]:
    """Each round's latest start and its last moment. The tournament need not be saved."""
    review = schedule.review_time(tournament.reviews_pairings)
    in_turn = schedule.calendar(start, rounds, tournament.round_length, review, tournament.time_zone)
    return in_turn[:1] * rounds if tournament.all_at_once else in_turn


def lay_out(tournament: Tournament, start: datetime, rounds: int) -> None:
    """Up to the start, and so in the zone that its club has by now."""
    if tournament.time_zone not in ("", tournament.club.time_zone):
        tournament.time_zone = tournament.club.time_zone
        tournament.save(update_fields=["time_zone"])
    tournament.rounds.filter(number__gt=rounds).delete()
    planned = [Round(tournament=tournament, number=number) for number in range(1, rounds + 1)]
    _date(tournament, planned, start)
    Round.objects.bulk_create(
        planned, update_conflicts=True, unique_fields=["tournament", "number"], update_fields=_DATES
    )


def move(tournament: Tournament, by: timedelta) -> timedelta:
    """Moves every date that is still to come. The caller logs it and tells the entrants.

    Returns how far the next last day has moved: by whole days, and not at all while the rest of that day is enough.
    """
    if tournament.due_at:
        set_due(tournament, tournament.due_at + by)
    rounds = list(tournament.rounds.exclude(state=Round.State.ENDED))
    if not rounds:
        return NO_TIME
    first, was = rounds[0], rounds[0].ends_by
    current = rounds if tournament.all_at_once else [first]
    for round_ in current:
        needed_until = round_.needed_until + by
        round_.starts_by += NO_TIME if round_.started_at else by
        round_.ends_by = schedule.end_of_day(needed_until, tournament.time_zone)
        round_.spare = round_.ends_by - needed_until
    _date(tournament, rounds[len(current) :], first.ends_by)
    Round.objects.bulk_update(rounds, _DATES)
    if tournament.format.is_self_paced:
        game_actions.move_closing(Game.objects.filter(tournament_table__round__in=rounds), first.ends_by)
    return round((first.ends_by - was) / DAY) * DAY if tournament.time_zone else by


def make_room(tournament: Tournament, overrun: timedelta) -> timedelta:
    """As `move`, for a game that may go on for so long after its round's `needed_until`."""
    if overrun <= NO_TIME:
        return NO_TIME
    return move(tournament, overrun if tournament.time_zone else ceil(overrun / DAY) * DAY)


def _date(tournament: Tournament, rounds: list[Round], start: datetime) -> None:
    for round_, (starts_by, ends_by) in zip(rounds, dates(tournament, start, len(rounds)), strict=True):
        round_.starts_by, round_.ends_by = starts_by, ends_by
        round_.spare = ends_by - starts_by - tournament.round_length


def next_round(tournament: Tournament) -> Round | None:
    return tournament.rounds.filter(number=tournament.current_round + 1).first()


def starting_with(tournament: Tournament, round_: Round) -> list[Round]:
    """That round, and those that start together with it."""
    return list(tournament.rounds.filter(number__gte=round_.number)) if tournament.all_at_once else [round_]


def plan_pairing(tournament: Tournament, round_: Round, now: datetime) -> None:
    at_its_date = round_.starts_by - schedule.review_time(tournament.reviews_pairings)
    set_due(tournament, at_its_date if tournament.has_fixed_dates else min(now, at_its_date))
    wake("tournaments.tasks.advance_tournaments")


def set_due(tournament: Tournament, moment: datetime | None) -> None:
    tournament.due_at = moment
    tournament.save()
