"""From results to rounds and tournaments that have ended. All but `record_result` need the tournament's lock."""

from collections.abc import Collection, Sequence
from datetime import datetime

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from games import actions as game_actions
from games.engine.outcome import EventKind, absentees
from games.history.ratings.receivers import note_tables
from games.lib.errors import Conflict, Refused
from games.models import Game
from tournaments import notices, scores
from tournaments.actions import calendar, own_pace
from tournaments.actions.entries import take_out
from tournaments.actions.locking import lock
from tournaments.entrants import Outcome
from tournaments.models import Entry, Round, Sitting, Table, Tournament
from tournaments.notices.parts import followers_of
from tournaments.scores import ledger
from tournaments.signals import tournament_ended

HIGHEST_TOTAL = 99_999


@transaction.atomic
def record_result(
    table: Table,
    places: Sequence[int | None],
    totals: Sequence[int | None],
    *,
    no_shows: Collection[int] = (),
    settle: bool = True,
) -> None:
    """The one way in for a table's result, with or without a game. A later call corrects an earlier one.

    Both lists go by seat. A place of None is for someone who did not play, and a total of None is not known.
    `no_shows` are those of the seats without a place whose player stayed away.
    Standings and the round's end follow at once. A caller with many tables turns `settle` off, and settles them
    together in the same transaction.
    """
    tournament, now = lock(table.round.tournament_id), timezone.now()
    table = _ready_for_result(table)
    sittings = list(table.sittings.order_by("seat"))
    # What a game says is never refused, because its round could then not end.
    if table.game_id is None:
        _check_result(len(sittings), places, totals)
        table.recorded_at = table.recorded_at or now
        note_tables([table.pk])
    is_left_alone = len(places) > 1 and sum(place is not None for place in places) == 1
    outcome = Outcome.FORFEIT_WIN if is_left_alone else Outcome.PLAYED
    for sitting, place, total in zip(sittings, places, totals, strict=True):
        sitting.outcome = Outcome.FORFEIT_LOSS if place is None else outcome
        sitting.place, sitting.total = (place, total) if sitting.outcome == Outcome.PLAYED else (None, None)
        sitting.is_missed = place is None and sitting.seat in no_shows
        sitting.save()
    Table.objects.filter(pk=table.pk).update(has_news=False, recorded_at=table.recorded_at)
    if settle:
        _settle(tournament, [table], now)


def enter_results(tournament: Tournament, now: datetime) -> None:
    """Those of the games that have ended, or were corrected, since the last call."""
    own_pace.prepare_end(tournament, now)
    tables = list(Table.objects.filter(round__tournament=tournament, has_news=True).select_related("round", "game"))
    for table in tables:
        _record_game(table)
    _settle(tournament, tables, now)


def void_open_tables(tournament: Tournament, now: datetime) -> None:
    """Those that wait for a result which no game will bring."""
    running = Table.objects.filter(round__tournament=tournament, round__state=Round.State.PLAYING)
    tables = list(running.filter(game=None, recorded_at=None).select_related("round"))
    for table in tables:
        nobody = [None] * table.sittings.count()
        record_result(table, nobody, nobody, settle=False)
    if tables:
        _settle(tournament, tables, now)


def finish(tournament: Tournament, now: datetime) -> None:
    tournament.rounds.exclude(state=Round.State.ENDED).delete()
    tournament.status, tournament.ended_at = Tournament.Status.FINISHED, now
    calendar.set_due(tournament, None)
    scores.store_ranks(tournament)
    scores.store(tournament)
    notices.send(notices.final_table, tournament, followers_of(tournament))
    tournament_ended.send(Tournament, tournament=tournament)


def _ready_for_result(table: Table) -> Table:
    """As it is under the lock."""
    begun = Table.objects.filter(round__state__in=[Round.State.PLAYING, Round.State.ENDED])
    current = begun.filter(pk=table.pk).select_related("round").first()
    if current is None:
        raise Conflict("not_started", _("This table's round has not begun."))
    if current.game_id and not current.has_news:
        raise Conflict("has_game", _("This table's result comes from its game."))
    return current


def _check_result(seats: int, places: Sequence[int | None], totals: Sequence[int | None]) -> None:
    if len(places) != seats or not all(place is None or 1 <= place <= seats for place in places):
        raise Refused("bad_places", _("Give each player a place from 1 to {count}.").format(count=seats))
    if len(totals) != seats or not all(total is None or 0 <= total <= HIGHEST_TOTAL for total in totals):
        raise Refused("bad_totals", _("Give each player a total from 0 to {most}.").format(most=HIGHEST_TOTAL))


def _record_game(table: Table) -> None:
    assert table.game is not None
    events, seats = table.game.recorded_events(), table.game.ordered_seats
    absent = absentees(events)
    places = [None if seat.number in absent else seat.place for seat in seats]
    no_shows = {event.seat for event in events if event.kind == EventKind.NO_SHOW and event.seat is not None}
    record_result(table, places, [seat.total for seat in seats], no_shows=no_shows, settle=False)


def _settle(tournament: Tournament, tables: list[Table], now: datetime) -> None:
    """All that follows from these tables' new results."""
    on_show = ledger.rounds_on_show(tournament) if tables else 0
    if shown := [table for table in tables if table.round.number <= on_show]:
        changed = Sitting.objects.filter(table__in=shown).values_list("entry__number", flat=True)
        scores.store_around(tournament, set(filter(None, changed)))
    if any(tournament.all_at_once or table.round.state == Round.State.ENDED for table in shown):
        scores.store_ranks(tournament)
    if own_pace.holds_rounds_open(tournament, now):
        return
    # Rounds that started together still end in their order, so those that have ended are always the first so many.
    for running in tournament.rounds.filter(state=Round.State.PLAYING):
        if running.sittings.filter(outcome=Outcome.PENDING).exists():
            break
        _end_round(tournament, running, now)


def _withdraw_after_two_misses(tournament: Tournament, entry: Entry, now: datetime) -> None:
    last_two = entry.sittings.exclude(table=None).order_by("-round__number").values_list("is_missed", flat=True)[:2]
    if list(last_two) == [True, True]:
        take_out(tournament, entry, now)
        notices.tell(tournament.log.create(act="missed_two", facts={"name": entry.player.username}), [entry.player])


def _end_round(tournament: Tournament, round_: Round, now: datetime) -> None:
    round_.state = Round.State.ENDED
    round_.top_total = own_pace.top_total(round_) if tournament.format.adds_totals else None
    round_.save()
    game_actions.reveal(Game.objects.filter(tournament_table__round=round_))
    if tournament.is_duplicate:
        note_tables(list(round_.tables.filter(game=None).values_list("pk", flat=True)))
        scores.store(tournament)
    if tournament.is_over:
        return
    if round_.number < tournament.current_round:
        scores.store_ranks(tournament)
    elif following := calendar.next_round(tournament):
        for entry in tournament.entries.filter(is_withdrawn=False, sittings__round=round_, sittings__is_missed=True):
            _withdraw_after_two_misses(tournament, entry, now)
        scores.store_ranks(tournament)
        # At real tables the organiser first looks who is still there.
        if tournament.is_by_post:
            calendar.plan_pairing(tournament, following, now)
    else:
        finish(tournament, now)
