"""Opening a tournament and changing its terms, each after a look at what the choices mean."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from games.lib.errors import Refused
from games.views.access import player_of
from games.views.refusals import with_refusal
from tournaments import actions
from tournaments.actions import calendar
from tournaments.actions.locking import check_is_waiting, check_runs
from tournaments.actions.revising import revised
from tournaments.clubs.actions import check_organiser, find_club
from tournaments.models import Club, Round, Tournament
from tournaments.notices import outlook, wording
from tournaments.views.locks import lock_tournament_on_post
from tournaments.views.plan_form import PlanForm
from tournaments.views.scoreboard import tiebreaks_of
from tournaments.visibility import find_tournament, tournament_among

MOST_TO_COPY = 20


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def new_tournament(request: HttpRequest, slug: str) -> HttpResponse:
    club, organiser = find_club(slug), player_of(request)
    check_organiser(club, organiser)

    def open_it(plan: actions.Plan) -> Tournament:
        tournament = actions.open_tournament(club, organiser, plan)
        if tournament.is_restricted:
            messages.success(request, _("The tournament is open for entries, and the chosen members get a mail."))
        else:
            messages.success(request, _("The tournament is open for entries, and the club's members get a mail."))
        return tournament

    return _planning(request, club, _plan_to_copy(request, club), open_it)


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
@lock_tournament_on_post
def change_terms(request: HttpRequest, tournament_id: int) -> HttpResponse:
    organiser = player_of(request)
    tournament = find_tournament(tournament_id, organiser)
    check_runs(tournament, organiser)
    check_is_waiting(tournament)

    def change(plan: actions.Plan) -> Tournament:
        if actions.change_terms(tournament.pk, organiser, plan):
            messages.success(request, _("The terms are changed, and the entrants get a mail."))
        else:
            messages.info(request, _("The terms are as they were."))
        return tournament

    plan = actions.Plan.of(tournament)
    if tournament.planned_start <= timezone.now():
        plan = replace(plan, starts_at=None)
    return _planning(request, tournament.club, plan, change, tournament)


def _plan_to_copy(request: HttpRequest, club: Club) -> actions.Plan | None:
    wanted = request.GET.get("copy", "")
    if not re.fullmatch("[0-9]{1,18}", wanted):
        return None
    return actions.Plan.like(tournament_among(club.tournaments.filter(guest_club=None), int(wanted)))


def _planning(
    request: HttpRequest,
    club: Club,
    first: actions.Plan | None,
    save: Callable[[actions.Plan], Tournament],
    edited: Tournament | None = None,
) -> HttpResponse:
    if request.method != "POST":
        form = PlanForm(None, club, first)
        return _page(request, club, form, _preview(club, first or form.proposed_plan(), edited), edited)
    form, is_preview = PlanForm(request.POST, club, first), "preview" in request.POST
    form.fields["name"].required = not is_preview
    preview, refused = None, None
    try:
        if form.is_valid():
            preview = _preview(club, form.plan(), edited)
        if preview and not is_preview:
            return redirect(save(form.plan()))
    except Refused as refusal:
        form.add_error(None, refusal.message)
        refused = refusal
    form.fields["name"].required = True
    page = _page(request, club, form, preview, edited, 200 if is_preview else form.status_code)
    return with_refusal(page, refused) if refused and not is_preview else page


def _preview(club: Club, plan: actions.Plan, edited: Tournament | None = None) -> dict[str, Any]:
    now, plan = timezone.now(), replace(plan, name=plan.name or club.name)
    tournament = revised(edited, plan, now) if edited else plan.new_tournament(club, now)
    start = plan.starts_at or (edited.planned_start if edited else plan.planned_start(now))
    dates = calendar.dates(tournament, start, plan.planned_rounds)
    return {
        "length": outlook.length(tournament, dates) if tournament.is_by_post else "",
        "haste": outlook.haste_warning(tournament) if tournament.is_by_post else "",
        "tournament": tournament,
        "terms": wording.terms(tournament),
        "tiebreaks": tiebreaks_of(tournament),
        "rounds": [
            Round(tournament=edited or tournament, number=number, starts_by=start, ends_by=end)
            for number, (start, end) in enumerate(dates, 1)
        ],
    }


def _page(
    request: HttpRequest,
    club: Club,
    form: PlanForm,
    preview: dict[str, Any] | None,
    edited: Tournament | None,
    status: int = 200,
) -> HttpResponse:
    earlier = (
        []
        if edited or form.is_bound or form.initial
        else club.tournaments.filter(guest_club=None).order_by("-pk")[:MOST_TO_COPY]
    )
    context = {"club": club, "form": form, "edited": edited, "earlier": earlier, **(preview or {})}
    return render(request, "tournaments/new.html", context, status=status)
