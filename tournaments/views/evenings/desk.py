"""The organiser's desk: one page that always shows the next thing to do."""

from collections.abc import Callable
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe

from games.lib.errors import NotFound, Refused
from games.players.models import Player
from games.views.access import player_of
from games.views.versions import Precondition, StaleFormError, Version
from games.visibility import LARGEST_ID
from tournaments.actions import desk as actions
from tournaments.actions.locking import check_has_no_line_ups, check_is_at_tables, check_runs
from tournaments.actions.totals import enter_totals, find_table
from tournaments.clubs.matching import QUESTION_NOTICE, MatchPolicy, PossibleDuplicateError
from tournaments.models import Round, Tournament
from tournaments.notices import log
from tournaments.views.evenings.forms import AttendanceForm, TotalsForm, describe_submitted_totals
from tournaments.views.evenings.room import RealTable, room_of
from tournaments.views.locks import lock_tournament_on_post
from tournaments.views.pages import frame
from tournaments.views.preconditions import get_progress_preconditions
from tournaments.visibility import find_tournament


@login_required
@require_safe
def desk(request: HttpRequest, tournament_id: int) -> HttpResponse:
    tournament = _own_tournament(request, tournament_id)
    return redirect("organise", tournament.pk) if tournament.is_by_post else _desk(request, tournament)


@login_required
@lock_tournament_on_post
def pair(request: HttpRequest, tournament_id: int, number: int) -> HttpResponse:
    """Saves the ticks, and pairs if that button was pressed."""
    tournament, organiser = _own_tournament(request, tournament_id), player_of(request)
    if request.method != "POST":
        return redirect("desk", tournament.pk)
    check_is_at_tables(tournament)
    check_has_no_line_ups(tournament)
    form = AttendanceForm(tournament, request.POST)
    status = form.status_code
    if form.is_valid():
        try:
            with transaction.atomic():
                actions.take_attendance(
                    tournament.pk,
                    organiser,
                    number,
                    form.those_present(),
                    form.cleaned_data["newcomer"],
                    MatchPolicy(request.POST),
                )
                if "pair" in request.POST:
                    actions.pair_round(tournament.pk, organiser, number)
        except PossibleDuplicateError as error:
            form.add_error(None, QUESTION_NOTICE)
            form.questions, status = [error.question], error.status
        except Refused as refusal:
            form.add_error(None, refusal.message)
            status = refusal.status
        else:
            if "pair" not in request.POST:
                messages.success(request, _("The ticks are saved."))
            return redirect("desk", tournament.pk)
    return _desk(request, tournament, form, status)


@login_required
@lock_tournament_on_post
def unpair(request: HttpRequest, tournament_id: int, number: int) -> HttpResponse:
    return _act(request, tournament_id, actions.unpair_round, number)


@login_required
@lock_tournament_on_post
def end(request: HttpRequest, tournament_id: int, number: int) -> HttpResponse:
    return _act(request, tournament_id, actions.end_before, number)


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
@lock_tournament_on_post
def type_totals(request: HttpRequest, tournament_id: int, number: int, table_number: int) -> HttpResponse:
    tournament = _own_tournament(request, tournament_id)
    if tournament.is_by_post:
        return redirect("organise", tournament.pk)
    try:
        table = _table(tournament, number, table_number)
    except NotFound as error:
        if not tournament.log.filter(act="unpaired", facts__round=min(number, LARGEST_ID)).exists():
            raise
        sentence = _("The pairings of round {round} were taken back before any result was in.")
        causes = [sentence.format(round=number), error.message]
        conflict = StaleFormError(causes, describe_submitted_totals(tournament, request.POST))
        messages.error(request, conflict.message if request.method == "POST" else " ".join(causes))
        return redirect("desk", tournament.pk)
    form = TotalsForm(table, request.POST if request.method == "POST" else None)
    if form.errors and form.has_other_players():
        for sentence in describe_submitted_totals(tournament, request.POST):
            form.add_error(None, sentence)
    status = form.status_code
    if form.is_valid():
        try:
            enter_totals(tournament.pk, player_of(request), number, table.number, form.totals())
        except Refused as refusal:
            form.add_error(None, refusal.message)
            status = refusal.status
        else:
            messages.success(request, _as_saved(_table(tournament, number, table.number)))
            return redirect("desk", tournament.pk)
    context = {"tournament": tournament, "number": number, "table": table, "form": form}
    return render(request, "tournaments/evenings/totals.html", context, status=status)


def _desk(
    request: HttpRequest, tournament: Tournament, form: AttendanceForm | None = None, status: int = 200
) -> HttpResponse:
    context: dict[str, Any] = frame(request, tournament) | {"errors": form.non_field_errors() if form else []}
    round_ = next((each for each in context["rounds"] if each.number == tournament.current_round), None)
    tables, resting = room_of(round_) if round_ else ([], [])
    context["version"] = _get_round_version(tournament, tables)
    if round_:
        relaxed = tournament.log.filter(act="relaxed", facts__round=round_.number)
        context |= {
            "round": round_,
            "open_tables": [table for table in tables if not table.is_done],
            "done_tables": [table for table in tables if table.is_done],
            "resting": resting,
            "warnings": [log.sentence(entry, round_.number) for entry in relaxed],
        }
    if not tournament.is_over and not (round_ and round_.state == Round.State.PLAYING):
        context |= {"form": form or AttendanceForm(tournament), "next_round": tournament.current_round + 1}
    return render(request, "tournaments/evenings/desk.html", context, status=status)


def _act(
    request: HttpRequest, tournament_id: int, action: Callable[[int, Player, int], None], number: int
) -> HttpResponse:
    """Someone who had to log in first comes here by GET, which changes nothing."""
    tournament = _own_tournament(request, tournament_id)
    if request.method == "POST":
        round_ = tournament.rounds.filter(number=tournament.current_round).first()
        try:
            _get_round_version(tournament, room_of(round_)[0] if round_ else []).check_submission(request.POST)
            action(tournament.pk, player_of(request), min(number, LARGEST_ID))
        except Refused as refusal:
            messages.error(request, refusal.message)
    return redirect("desk", tournament.pk)


def _get_round_version(tournament: Tournament, tables: list[RealTable]) -> Version:
    """Return the version of the current round's pairings and results."""
    preconditions = get_progress_preconditions(tournament)
    for table in tables:
        seats = ", ".join(f"{seat.name} {seat.score}".strip() for seat in table.seats)
        preconditions[f"table {table.number}"] = Precondition(
            [(seat.sitting.entry.player_id, seat.sitting.outcome, seat.sitting.total) for seat in table.seats],
            _("Table {table} is now: {seats}.").format(table=table.number, seats=seats),
        )
    return Version(preconditions)


def _own_tournament(request: HttpRequest, tournament_id: int) -> Tournament:
    tournament = find_tournament(tournament_id, player_of(request))
    check_runs(tournament, player_of(request))
    return tournament


def _table(tournament: Tournament, round_number: int, table_number: int) -> RealTable:
    table = find_table(tournament, round_number, table_number)
    return room_of(table.round, [table])[0][0]


def _as_saved(table: RealTable) -> str:
    """Read back, so that a slip of the thumb shows."""
    said = [f"{seat.name} {seat.score}" for seat in table.seats]
    return _("Table {table} is saved: {totals}.").format(table=table.number, totals=", ".join(said))
