"""Which rounds a vacation costs. A short one costs none, because the seat's own time covers it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime

from games.clocks.clock import NO_TIME, Interval
from games.players.absences import absences
from games.players.models import Player, Vacation
from tournaments import schedule
from tournaments.entrants import Outcome
from tournaments.models import Entry, Round, Tournament


@dataclass(frozen=True)
class Clash:
    """A round that may begin when its player is away."""

    entry: Entry
    round: Round
    is_certain: bool


def misses(tournament: Tournament, absence: Interval, start: datetime) -> bool:
    """Whether someone who makes no move in that time would lose a game that starts then."""
    if tournament.format.is_self_paced:
        return False
    time = schedule.seat_time(tournament.round_length, tournament.rules, tournament.table_size)
    away = absence.end - max(absence.start, start)
    if absence.start >= start + tournament.round_length / 2:
        return False  # They can finish before they leave.
    if tournament.all_at_once:
        # To sit out would cost every game, so they play as long as half of their bank is left.
        return away > time.reserve + time.bank / 2
    if absence.start > start + schedule.DAILY_MOVE:
        return away > time.reserve + time.bank
    return away > time.reserve + max(min(schedule.FIRST_MOVE_WITHIN, time.bank) - schedule.DAILY_MOVE, NO_TIME)


def may_miss(tournament: Tournament, absence: Interval, starts: Interval) -> bool:
    """The same for a game that starts at some time between these two."""
    return misses(tournament, absence, min(max(absence.start, starts.start), starts.end))


def away_at(tournament: Tournament, start: datetime) -> dict[int, datetime]:
    """By id, the entrants who would miss a round that starts then, and when each is back."""
    return missing(_entrants(tournament), tournament, start)


def missing(players: Iterable[Player], tournament: Tournament, start: datetime) -> dict[int, datetime]:
    """The same of any players. The tournament need not be saved."""
    found = absences(players, Interval(start, start + tournament.round_length))
    return {pk: absence.end for pk, times in found.items() for absence in times if misses(tournament, absence, start)}


def absences_in(tournament: Tournament, span: Interval) -> dict[int, list[Interval]]:
    return absences(_entrants(tournament), span)


def clashes(player: Player, absence: Interval, now: datetime) -> Iterator[Clash]:
    for entry in entries_ahead(player):
        tournament = entry.tournament
        for round_, (earliest, latest) in _possible_starts(tournament, now):
            if may_miss(tournament, absence, Interval(earliest, latest)):
                yield Clash(
                    entry, round_, misses(tournament, absence, earliest) and misses(tournament, absence, latest)
                )


def rounds_away(entry: Entry, now: datetime) -> set[Round]:
    """Those to come that the entrant's vacations may cover."""
    player = entry.player
    times = absences([player], Interval(now, max(player.away_until or now, now))).get(player.pk, [])
    return {clash.round for absence in times for clash in clashes(player, absence, now) if clash.entry == entry}


def vacations_in(tournament: Tournament, now: datetime) -> list[Vacation]:
    """Those of its entrants, from now to its last day."""
    last = tournament.rounds.last()
    if last is None or tournament.is_over or not tournament.is_by_post:
        return []
    entrants = tournament.entries.filter(is_withdrawn=False).values("player")
    vacations = Vacation.objects.filter(player__in=entrants, end__gt=now, start__lt=last.ends_by)
    return list(vacations.select_related("player").order_by("start", "pk"))


def entries_ahead(player: Player) -> list[Entry]:
    to_come = (Tournament.Status.WAITING, Tournament.Status.PLAYING)
    entries = player.entries.filter(tournament__status__in=to_come, tournament__venue=Tournament.Venue.POST)
    return list(entries.filter(is_withdrawn=False).select_related("tournament"))


def byes_left(entry: Entry, round_: Round) -> int:
    """For that round, not counting one that it has already."""
    if round_.number == entry.tournament.rounds.count():
        return 0
    return entry.tournament.most_byes - entry.sittings.filter(outcome=Outcome.HALF_BYE).exclude(round=round_).count()


def _entrants(tournament: Tournament) -> Iterable[Player]:
    return Player.objects.filter(entries__tournament=tournament, entries__is_withdrawn=False)


def _possible_starts(tournament: Tournament, now: datetime) -> Iterator[tuple[Round, Interval]]:
    """Without fixed dates the next round can start at any time, and each later one half a round after that."""
    rounds = list(tournament.rounds.filter(started_at=None))
    if not rounds:
        return
    overdue = max(now - rounds[0].starts_by, NO_TIME)
    first = now if tournament.status == Tournament.Status.PLAYING else rounds[0].starts_by + overdue
    for index, round_ in enumerate(rounds[:1] if tournament.all_at_once else rounds):
        latest = round_.starts_by + overdue
        earliest = latest if tournament.has_fixed_dates else min(first + index * tournament.round_length / 2, latest)
        yield round_, Interval(earliest, latest)
