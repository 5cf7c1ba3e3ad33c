"""From a plan to the first round, or to no round at all."""

from collections import Counter
from collections.abc import Iterable
from datetime import datetime

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from games import actions as game_actions
from games.lib.errors import Conflict
from games.lib.limits.rates import DAY, Rate
from games.lib.locks import lock_in_order
from games.models import Game
from games.players.models import Player
from tournaments import admission, notices, pace, pairing
from tournaments.actions import calendar, results, stepping
from tournaments.actions.entries import drop_void_byes, give_numbers
from tournaments.actions.locking import (
    check_is_agreed,
    check_is_not_over,
    check_is_waiting,
    lock,
    lock_as_organiser,
    stated,
)
from tournaments.actions.plan import USUAL_NOTICE, Plan
from tournaments.clubs.actions import check_organiser
from tournaments.models import Club, Entry, LogEntry, Membership, Round, Tournament
from tournaments.notices import log
from tournaments.notices.parts import entrants_of
from tournaments.pairing.tables import table_sizes
from tournaments.signals import tournament_ended

OPENINGS = Rate("tournaments opened", 20, DAY)


@transaction.atomic
def open_tournament(club: Club, organiser: Player, plan: Plan) -> Tournament:
    """Opens it for entries, and mails the club its calendar."""
    check_organiser(club, organiser)
    now = timezone.now()
    tournament = plan.new_tournament(club, now)
    if not OPENINGS.allows(club.pk):
        raise OPENINGS.refusal(club.pk, _("A club can open {count} tournaments a day.").format(count=OPENINGS.most))
    tournament.save()
    calendar.lay_out(tournament, plan.planned_start(now), plan.planned_rounds)
    admission.choose(tournament, admission.members_named(club, plan.chosen or ()))
    notices.send(notices.opened, tournament, admission.invited(tournament))
    return tournament


@transaction.atomic
def start(tournament_id: int, organiser: Player, rounds: int | None = None, allow_repeats: bool = False) -> Tournament:
    """By post, a worker pairs the first round. `rounds` shortens the tournament, for a field too small for it."""
    tournament = lock_as_organiser(tournament_id, organiser)
    check_is_waiting(tournament)
    rounds = _rounds_to_play(tournament, tournament.rounds.count() if rounds is None else rounds, allow_repeats)
    _begin(tournament, organiser, rounds, timezone.now())
    if not tournament.is_by_post:
        stepping.pair_now(tournament, timezone.now())
    return tournament


def start_with(club: Club, plan: Plan, player_ids: Iterable[int], now: datetime) -> Tournament:
    """For a field that is settled already, so nobody is invited. Needs the club's lock."""
    tournament = plan.new_tournament(club, now)
    tournament.save()
    Entry.objects.bulk_create(Entry(tournament=tournament, player_id=pk) for pk in player_ids)
    calendar.lay_out(tournament, now, plan.planned_rounds)
    _begin(tournament, None, _rounds_unasked(tournament), now)
    return tournament


@transaction.atomic
def start_if_due(tournament_id: int, now: datetime) -> None:
    """With nobody to ask, a small field plays fewer rounds, and one of fewer than two gets one more week."""
    tournament = lock(tournament_id)
    is_planned = tournament.status == Tournament.Status.WAITING and tournament.starts_by_itself
    if not is_planned or now < tournament.planned_start:
        return
    if tournament.format.is_self_paced:
        _begin(tournament, None, _rounds_unasked(tournament), now)
        return
    if (players := _field_size(tournament)) < 2:
        _put_off(tournament, now)
        return
    planned = tournament.rounds.count()
    wanted = min(planned, pairing.most_rounds(players, 2)) if tournament.table_size == 2 else planned
    _begin(tournament, None, _rounds_to_play(tournament, wanted, allow_repeats=False), now)


def _rounds_unasked(tournament: Tournament) -> int:
    """Where entry stays open, a start needs nobody."""
    planned = tournament.rounds.count()
    return planned if tournament.format.is_self_paced else _rounds_to_play(tournament, planned, allow_repeats=False)


def _put_off(tournament: Tournament, now: datetime) -> None:
    """Once. The organisers can set another date meanwhile, and that counts as a first again."""
    last = tournament.log.filter(act__in=["start_put_off", "terms_changed"]).last()
    if last and last.act == "start_put_off":
        tournament.status, tournament.ended_at = Tournament.Status.CANCELLED, now
        entry = tournament.log.create(act="called_off")
    else:
        calendar.lay_out(tournament, now + USUAL_NOTICE, tournament.rounds.count())
        tournament.entries_close_at = None
        entry = tournament.log.create(act="start_put_off")
    tournament.save()
    notices.tell(entry, {*entrants_of(tournament), *tournament.club.players(Membership.Role.ORGANISER)})
    if tournament.is_over:
        tournament_ended.send(Tournament, tournament=tournament)


def _begin(tournament: Tournament, organiser: Player | None, rounds: int, now: datetime) -> None:
    planned = tournament.rounds.count()
    tournament.status = Tournament.Status.PLAYING
    tournament.last_entry_round = min(tournament.last_entry_round, rounds)
    drop_void_byes(tournament, rounds)
    calendar.lay_out(tournament, now, rounds)
    give_numbers(tournament)
    if tournament.repeats:
        tournament.repeats_at = pace.next_time(now, tournament.repeats, tournament.time_zone)
    if rounds != planned and not (tournament.all_at_once and tournament.format.field_sets_rounds):
        tournament.log.create(act="shortened", organiser=organiser, facts={"rounds": rounds})
    tournament.log.create(act="started", organiser=organiser)
    for entry in _uncompared_tables(tournament):
        entry.save()
        if tournament.is_by_post:
            notices.tell(entry, tournament.club.players(Membership.Role.ORGANISER))
    calendar.plan_pairing(tournament, tournament.rounds.get(number=1), now)


@transaction.atomic
def cancel(tournament_id: int, organiser: Player, reason: str, *, is_agreed: bool = False) -> None:
    """Games that still run become void, and so do tables that wait for a result without one."""
    tournament = lock_as_organiser(tournament_id, organiser)
    check_is_agreed(tournament, is_agreed)
    call_off(tournament, organiser, reason)


def call_off(tournament: Tournament, organiser: Player | None, reason: str) -> None:
    """Needs the tournament's lock. Staff act without an organiser."""
    check_is_not_over(tournament)
    now = timezone.now()
    entry = tournament.log.create(act="cancelled", organiser=organiser, reason=stated(reason))
    games = Game.objects.filter(tournament_table__round__tournament=tournament)
    lock_in_order(games.filter(status=Game.Status.PLAYING), games.filter(is_sealed=True))
    # Where everyone has many games, the news alone tells of them, and so goes to all who play or type in one.
    is_quiet, at_the_tables = tournament.all_at_once, list[Player]()
    for game in games.filter(status=Game.Status.PLAYING):
        game_actions.rule(game.pk, [None] * len(game.ordered_seats), now, is_quiet=is_quiet)
        at_the_tables += [*game.people, *(seat.friend for seat in game.ordered_seats if seat.friend)]
    game_actions.reveal(games)
    tournament.rounds.filter(state=Round.State.REVIEW).update(state=Round.State.PLANNED)
    tournament.status, tournament.ended_at, tournament.repeats_at = Tournament.Status.CANCELLED, now, None
    calendar.set_due(tournament, None)
    results.void_open_tables(tournament, now)
    notices.tell_entrants(entry, also=at_the_tables if is_quiet else ())
    tournament_ended.send(Tournament, tournament=tournament)


def pairing_warning(tournament: Tournament, rounds: int) -> str:
    """What an organiser should know about the field before the start. Empty if all is well."""
    players, size = _field_size(tournament), tournament.table_size
    if players < (fewest := tournament.format.fewest_players):
        return _("A tournament needs at least two players.") if fewest > 1 else _("Nobody has entered yet.")
    warnings = (tournament.format.warning(players, rounds=rounds, table_size=size), duplicate_warning(tournament))
    return " ".join(filter(None, warnings))


def duplicate_warning(tournament: Tournament) -> str:
    return " ".join(log.sentence(entry, 0) for entry in _uncompared_tables(tournament))


def _uncompared_tables(tournament: Tournament) -> list[LogEntry]:
    """Unsaved. Only tables of one size play the same game, so each size must come twice."""
    if "DUP" not in tournament.tiebreaks or (players := _field_size(tournament)) < 2:
        return []
    sizes = Counter(seats for seats in table_sizes(players, tournament.table_size) if seats > 1)
    return [
        LogEntry(tournament=tournament, act="uncompared", facts={"players": players, "seats": seats})
        for seats, count in sizes.items()
        if count == 1
    ]


def _field_size(tournament: Tournament) -> int:
    return tournament.entries.filter(is_withdrawn=False).count()


def _rounds_to_play(tournament: Tournament, wanted: int, allow_repeats: bool) -> int:
    players = _field_size(tournament)
    if players < tournament.format.fewest_players:
        raise Conflict("too_few_players", pairing_warning(tournament, wanted))
    planned, size = tournament.rounds.count(), tournament.table_size
    return tournament.format.rounds_to_play(
        players, wanted=wanted, planned=planned, table_size=size, allow_repeats=allow_repeats
    )
