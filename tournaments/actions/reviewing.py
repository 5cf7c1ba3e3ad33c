"""Keeps pairings that are in review in step with the field. Each function needs the tournament's lock.

The server's own pairings are simply made again. Once an organiser has swapped players, the pairings are theirs, and
change only at the one table concerned, as long as the rules allow that.
"""

from datetime import datetime

from django.db.models import Count, QuerySet

from tournaments import notices
from tournaments.actions import calendar
from tournaments.entrants import Outcome
from tournaments.models import Entry, LogEntry, Membership, Round, Sitting, Table, Tournament


def round_in_review(tournament: Tournament) -> Round | None:
    return tournament.rounds.filter(state=Round.State.REVIEW).first()


def add(tournament: Tournament, entry: Entry, now: datetime) -> None:
    round_ = round_in_review(tournament)
    if round_ is None:
        return
    can_mend = _swaps(round_).exists() and not tournament.format.has_fixed_opponents
    _conclude(tournament, round_, entry, now, is_mended=can_mend and _find_place(tournament, round_, entry))


def drop(tournament: Tournament, entry: Entry, now: datetime) -> None:
    round_ = round_in_review(tournament)
    sitting = round_.sittings.filter(entry=entry).first() if round_ else None
    if round_ is None or sitting is None:
        return
    sitting.delete()
    if sitting.outcome != Outcome.HALF_BYE:
        is_mended = _swaps(round_).exists() and (sitting.table is None or _close_gap(tournament, round_, sitting.table))
        _conclude(tournament, round_, entry, now, is_mended=is_mended and round_.tables.exists())


def _conclude(tournament: Tournament, round_: Round, entry: Entry, now: datetime, *, is_mended: bool) -> None:
    if _swaps(round_).exists():
        facts = {"round": round_.number, "name": entry.player.username}
        told = tournament.log.create(act="mended" if is_mended else "swaps_undone", facts=facts)
        notices.tell(told, tournament.club.players(Membership.Role.ORGANISER))
    if not is_mended:
        _pair_again(tournament, round_, now)


def _pair_again(tournament: Tournament, round_: Round, now: datetime) -> None:
    round_.sittings.exclude(outcome=Outcome.HALF_BYE).delete()
    round_.tables.all().delete()
    round_.state = Round.State.PLANNED
    round_.save()
    # These speak of pairings that nobody will play.
    tournament.log.filter(act__in=["swapped", "published"], facts__round=round_.number).delete()
    calendar.plan_pairing(tournament, round_, now)


def _close_gap(tournament: Tournament, round_: Round, table: Table) -> bool:
    remaining = list(table.sittings.order_by("seat"))
    if len(remaining) > 1:
        for seat, sitting in enumerate(remaining):
            Sitting.objects.filter(pk=sitting.pk).update(seat=seat)
        return True
    alone = remaining[0].entry
    table.delete()
    for number, other in enumerate(round_.tables.all(), 1):
        if other.number != number:
            Table.objects.filter(pk=other.pk).update(number=number)
    if tournament.format.has_fixed_opponents:
        round_.sittings.create(entry=alone, outcome=Outcome.FULL_BYE)
        return True
    return _find_place(tournament, round_, alone)


def _find_place(tournament: Tournament, round_: Round, entry: Entry) -> bool:
    """Against whoever has the bye, at a table with a free seat, or as the bye. False if the rules allow none."""
    if spare := round_.sittings.filter(outcome=Outcome.PAIRING_BYE).first():
        if entry.sittings.filter(outcome=Outcome.PLAYED, table__sittings__entry=spare.entry_id).exists():
            return False
        table = round_.tables.create(number=round_.tables.count() + 1)
        Sitting.objects.filter(pk=spare.pk).update(table=table, seat=0, outcome=Outcome.PENDING)
        round_.sittings.create(entry=entry, table=table, seat=1, outcome=Outcome.PENDING)
        return True
    with_room = round_.tables.annotate(size=Count("sittings")).filter(size__lt=tournament.table_size)
    if smallest := with_room.order_by("size", "-number").first():
        round_.sittings.create(entry=entry, table=smallest, seat=smallest.size, outcome=Outcome.PENDING)
        return True
    has_had_a_free_point = entry.sittings.filter(outcome__in=[Outcome.PAIRING_BYE, Outcome.FORFEIT_WIN]).exists()
    if tournament.table_size > 2 or has_had_a_free_point:
        return False
    round_.sittings.create(entry=entry, outcome=Outcome.PAIRING_BYE)
    return True


def _swaps(round_: Round) -> QuerySet[LogEntry]:
    return LogEntry.objects.filter(tournament=round_.tournament_id, act="swapped", facts__round=round_.number)
