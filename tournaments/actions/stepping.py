"""The steps that a tournament takes by itself. Any number of workers may try the same one at once."""

import logging
from datetime import datetime, timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import Count, Q, QuerySet
from django.utils import timezone

from games.lib.child_processes import Child
from games.lib.leases import renewing
from games.lib.wakeups import wake
from games.players.models import Player
from tournaments import notices
from tournaments.actions import absences, calendar, outages, results, seating
from tournaments.actions.locking import lock
from tournaments.formats import FORMATS, Draw, Field
from tournaments.models import Membership, Round, Table, Tournament
from tournaments.scores import ledger

logger = logging.getLogger(__name__)

PAIRING_LEASE = timedelta(seconds=settings.LEASE_SECONDS / 2)
PAIRING_CHILD = Child()
"""Shared by the pairings that are not slow."""
LARGEST_ROOM = 100
"""A field of up to this many is paired while its organiser waits. A larger Swiss field's pairing is slow."""
SLOW_PAIRING_TASK = "tournaments.tasks.pair_large_field"
QUICKEST_RETRY, SLOWEST_RETRY = timedelta(minutes=1), timedelta(hours=1)


def advance_due(now: datetime, *, defer_slow_pairing: bool = False) -> None:
    outages.credit_outages()
    with_news = Table.objects.filter(has_news=True).values_list("round__tournament", flat=True)
    for pk in sorted({*with_news, *_get_due_tournaments(now).values_list("pk", flat=True)}):
        try:
            advance(pk, now, defer_slow_pairing=defer_slow_pairing)
        except Exception:
            logger.exception("Tournament %s could not take its next step. The others go on.", pk)


def pair_large_field(now: datetime) -> None:
    """Run one slow pairing that is due and that no worker has leased, the longest overdue first."""
    for pk in _filter_slow_to_pair(_get_due_tournaments(now)).order_by("due_at").values_list("pk", flat=True):
        try:
            if advance(pk, now):
                return
        except Exception:
            logger.exception("Tournament %s could not be paired. The next due tournament is tried.", pk)


def advance(tournament_id: int, now: datetime, *, defer_slow_pairing: bool = False) -> bool:
    """Enters results, ends the round if they complete it, and pairs and starts the next if it is due.

    With `defer_slow_pairing`, a slow pairing is left to `SLOW_PAIRING_TASK`. Returns whether a round was paired.
    """
    has_paired = False
    while claimed := _step(tournament_id, now, defer_slow_pairing):
        tournament, field = claimed
        # A slow pairing gets a process of its own: no other waits for it, and its memory is released afterwards.
        child = Child() if _is_slow_to_pair(tournament) else PAIRING_CHILD
        try:
            # No lock is held and no transaction is open while this computes.
            with renewing(PAIRING_LEASE, lambda: _renew_lease(tournament_id)):
                draws = tournament.format.pair_together(field, child.compute)
            _seat_if_unchanged(tournament_id, field, draws, max(now, timezone.now()))
        except Exception as error:
            # A child that was killed, as for its memory, leaves only a closed pipe.
            is_killed = isinstance(error, EOFError | ConnectionError)
            _postpone_pairing(tournament_id, field.round, "" if is_killed else type(error).__name__)
            raise
        has_paired = True
    return has_paired


def pair_now(tournament: Tournament, now: datetime) -> None:
    """The next round at real tables, if the last has ended. Needs the lock. A large field is left to a worker."""
    round_ = calendar.next_round(tournament)
    is_between_rounds = not tournament.rounds.filter(state=Round.State.PLAYING).exists()
    if round_ is None or tournament.status != Tournament.Status.PLAYING or not is_between_rounds:
        return
    field = _field(tournament)
    if len(field.entrants) - len(field.sitting_out) >= 2 and len(field.entrants) <= LARGEST_ROOM:
        draw = tournament.format.pair(field, lambda job: job())
        seating.seat(tournament, round_, draw.pairing, draw.byes, now)
    else:
        calendar.plan_pairing(tournament, round_, now)


@transaction.atomic
def _step(tournament_id: int, now: datetime, defer_slow_pairing: bool) -> tuple[Tournament, Field] | None:
    """Returns the field to pair, if that is the next step and no other worker is at it."""
    tournament = lock(tournament_id)
    results.enter_results(tournament, now)
    round_ = _due_round(tournament, now)
    if round_ is None or (tournament.leased_until and tournament.leased_until > timezone.now()):
        return None
    if not absences.excuse_absentees(tournament, round_, now):
        return None
    if round_.state == Round.State.REVIEW:
        seating.start_round(tournament, round_, now)
        return None
    if not tournament.format.is_self_paced and tournament.entries.filter(is_withdrawn=False).count() < 2:
        tournament.log.create(act="ended_early")
        results.finish(tournament, now)
        return None
    if defer_slow_pairing and _is_slow_to_pair(tournament):
        wake(SLOW_PAIRING_TASK)
        return None
    # A lease that ran out is all that a worker leaves if it is killed while it pairs.
    wait = _note_failure(tournament, round_.number, cause="") if tournament.leased_until else timedelta()
    field = _field(tournament)
    tournament.leased_until = timezone.now() + max(PAIRING_LEASE, wait)
    tournament.save()
    return tournament, field


def _get_due_tournaments(now: datetime) -> QuerySet[Tournament]:
    is_free = Q(leased_until=None) | Q(leased_until__lte=timezone.now())
    return Tournament.objects.filter(is_free, due_at__lte=now)


def _filter_slow_to_pair(tournaments: QuerySet[Tournament]) -> QuerySet[Tournament]:
    systems = [name for name, format_ in FORMATS.items() if format_.is_slow_to_pair]
    return tournaments.alias(size=Count("entries")).filter(system__in=systems, size__gt=LARGEST_ROOM)


def _is_slow_to_pair(tournament: Tournament) -> bool:
    return _filter_slow_to_pair(Tournament.objects.filter(pk=tournament.pk)).exists()


def _renew_lease(tournament_id: int) -> None:
    """Never shortens the lease, which also holds the back-off after a killed worker."""
    expiry = timezone.now() + PAIRING_LEASE
    Tournament.objects.filter(pk=tournament_id, leased_until__lt=expiry).update(leased_until=expiry)


@transaction.atomic
def _postpone_pairing(tournament_id: int, round_number: int, cause: str) -> None:
    tournament = lock(tournament_id)
    if tournament.rounds.filter(number=round_number, state=Round.State.PLANNED).exists():
        tournament.leased_until = timezone.now() + max(QUICKEST_RETRY, _note_failure(tournament, round_number, cause))
        tournament.save()


def _note_failure(tournament: Tournament, round_number: int, cause: str) -> timedelta:
    """Tells of a round's first failure. Returns the wait: as long as the trouble has lasted, so it doubles."""
    entry, is_first = tournament.log.get_or_create(act="pairing_failed", facts={"round": round_number})
    if is_first:
        staff = Player.objects.filter(is_staff=True, is_active=True)
        told = {*tournament.club.players(Membership.Role.ORGANISER), *staff}
        notices.send(notices.pairing_failed, tournament, told, round=round_number, cause=cause)
    return min(timezone.now() - entry.at, SLOWEST_RETRY)


def _due_round(tournament: Tournament, now: datetime) -> Round | None:
    is_due = tournament.due_at is not None and max(tournament.due_at, tournament.paused_until or now) <= now
    return calendar.next_round(tournament) if is_due else None


def _field(tournament: Tournament) -> Field:
    played = tournament.current_round
    sitting_out = ledger.sitting_out(tournament, played + 1)
    entrants = ledger.entrants(tournament, played)
    rounds = tournament.rounds.count()
    together = rounds - played if tournament.all_at_once else 1
    return Field(entrants, sitting_out, played + 1, rounds, tournament.table_size, together)


@transaction.atomic
def _seat_if_unchanged(tournament_id: int, field: Field, draws: list[Draw], now: datetime) -> None:
    """Someone may have entered, withdrawn or been corrected meanwhile, or another worker may have been faster."""
    tournament = lock(tournament_id)
    tournament.leased_until = None
    tournament.save()
    round_ = _due_round(tournament, now)
    if round_ and round_.state == Round.State.PLANNED and _field(tournament) == field:
        seating.seat_together(
            tournament, dict(zip(calendar.starting_with(tournament, round_), draws, strict=True)), now
        )
