"""The organisers' pages."""

from http import HTTPStatus
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from games.lib.errors import NotFound, Refused
from games.players.models import Player
from games.views.access import player_of
from games.visibility import LARGEST_ID
from tournaments import actions, pairing
from tournaments.absences import vacations_in
from tournaments.actions.locking import check_runs
from tournaments.actions.opening import duplicate_warning
from tournaments.models import Round, Tournament
from tournaments.notices import mailboxes
from tournaments.scores import ledger
from tournaments.views.acting import attempt
from tournaments.views.acts import ACTS, Act, Start
from tournaments.views.correction_form import CorrectionForm
from tournaments.views.friends import about_friends
from tournaments.views.locks import lock_tournament_on_post
from tournaments.views.pages import frame, page_of_tables
from tournaments.views.preconditions import get_tournament_preconditions
from tournaments.views.tables import Seating, repeated_meetings, seating

LONGEST_CHOICE = 100
FOR_ONE_CLUB = ("announce", "extend", "disqualify")
"""The acts that one club of a match can do alone."""


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
@lock_tournament_on_post
def organise(request: HttpRequest, tournament_id: int) -> HttpResponse:
    tournament = _own_tournament(request, tournament_id)
    players, sent, status = _to_choose_from(tournament), None, 200
    if request.method == "POST":
        if (key := request.POST.get("act", "")) not in ACTS:
            raise Refused("no_act", _("Choose what to do with this tournament."))
        sent = ACTS[key](request.POST, players, get_tournament_preconditions(tournament, key))
        if (status := attempt(request, sent, tournament.pk)) == HTTPStatus.OK:
            return redirect("organise", tournament.pk)
    context: dict[str, Any] = frame(request, tournament) | about_friends(tournament)
    review = next((round_ for round_ in context["rounds"] if round_.state == Round.State.REVIEW), None)
    offers = _on_offer(tournament, review is not None, context["is_paused"])
    acts = {key: ACTS[key](None, players, get_tournament_preconditions(tournament, key)) for key in offers}
    if sent:
        # Even if it is no longer on offer: the reason for that, and what was typed, must show.
        acts[sent.key] = sent
    acts = {key: act for key, act in acts.items() if act.offer(tournament) or act is sent}
    playing = tournament.entries.filter(is_withdrawn=False)
    size = playing.count()
    if start := acts.pop(Start.key, None):
        context |= {"start": start, "warning": _advise(start, tournament, size, len(context["rounds"]))}
    if review:
        page, seated = page_of_tables(request, tournament, review)
        context |= {"round": review, "page": page, "seating": seated, "approve": acts.pop("approve")}
        context["repeats"] = _repeats(tournament, review, seated)
    bounced = playing.exclude(player__mail_trouble="").select_related("player").order_by("player__handle_key")
    unreached = [entry.player for entry in bounced]
    context |= {"acts": acts.values(), "size": size, "unreached": unreached}
    context["absentees"] = vacations_in(tournament, timezone.now())
    context["mailbox_warnings"] = mailboxes.warnings_about(tournament)
    return render(request, "tournaments/organise.html", context, status=status)


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
@lock_tournament_on_post
def correct(request: HttpRequest, tournament_id: int, game_id: int) -> HttpResponse:
    tournament = _own_tournament(request, tournament_id)
    if tournament.guest_club_id:
        messages.info(request, _("In a match both clubs must agree to that. Propose it on its page."))
        return redirect(tournament)
    round_ = tournament.rounds.filter(tables__game=min(game_id, LARGEST_ID)).first()
    if round_ is None:
        raise NotFound("not_found", _("Game {id} is not part of this tournament.").format(id=game_id))
    seated = seating(tournament, round_, round_.tables.filter(game=game_id))
    (table,) = seated.tables
    form = CorrectionForm(table, request.POST if request.method == "POST" else None)
    status = form.status_code
    if form.is_valid():
        try:
            actions.correct(tournament.pk, player_of(request), game_id, form.places(), form.cleaned_data["reason"])
        except Refused as refusal:
            form.add_error(None, refusal.message)
            status = refusal.status
        else:
            messages.success(request, _("The result is set."))
            return redirect("tournament_round", tournament.pk, round_.number)
    context = {"round": round_, "table": table, "form": form, "has_results": seated.has_results}
    return render(request, "tournaments/correct.html", frame(request, tournament) | context, status=status)


def _own_tournament(request: HttpRequest, tournament_id: int) -> Tournament:
    tournament = ledger.find_tournament(tournament_id)
    check_runs(tournament, player_of(request))
    return tournament


def _to_choose_from(tournament: Tournament) -> list[Player] | None:
    """None for a field so large that typing a name is quicker than finding it in a list."""
    if tournament.entries.count() > LONGEST_CHOICE:
        return None
    return list(Player.objects.filter(entries__tournament=tournament).order_by("handle_key"))


def _repeats(tournament: Tournament, review: Round, on_page: Seating) -> list[tuple[Player, Player]]:
    """At the tables on this page, and at any other that a swap has changed."""
    swaps = tournament.log.filter(act="swapped", facts__round=review.number)
    names = {swap.facts[key] for swap in swaps for key in ("one", "other")}
    changed = review.tables.filter(sittings__entry__player__username__in=names)
    elsewhere = seating(tournament, review, changed.exclude(number__in=[table.number for table in on_page.tables]))
    return [pair for seated in (on_page, elsewhere) for pair in repeated_meetings(tournament, review, seated)]


def _on_offer(tournament: Tournament, is_in_review: bool, is_paused: bool) -> list[str]:
    is_playing = tournament.status == Tournament.Status.PLAYING
    has_clocks = is_playing and not tournament.format.is_self_paced
    offers = {
        "start": tournament.status == Tournament.Status.WAITING,
        "enter": not tournament.is_over,
        "approve": is_in_review,
        "swap": is_in_review,
        "resume": is_paused,
        "announce": True,
        "extend": has_clocks and tournament.current_round > 0 and not is_in_review,
        "pause": has_clocks and not is_paused,
        "postpone": is_playing and not has_clocks,
        "close_entries": tournament.takes_latecomers(timezone.now()),
        "stop_repeating": tournament.will_repeat,
        "remove": not tournament.is_over,
        "disqualify": not tournament.is_over,
        "reinstate": not tournament.is_over,
        "cancel": not tournament.is_over,
    }
    return [
        key
        for key, is_offered in offers.items()
        if is_offered and (key in FOR_ONE_CLUB or not tournament.guest_club_id)
    ]


def _advise(start: Act, tournament: Tournament, size: int, rounds: int) -> str:
    """Returns the warning about the field, and leaves on the form only the choices that it calls for."""
    warning = actions.pairing_warning(tournament, rounds)
    has_choice = size >= 2 and warning != duplicate_warning(tournament)
    must_repeat = has_choice and tournament.table_size == 2 and rounds > pairing.most_rounds(size, 2)
    if has_choice:
        start.initial["rounds"] = rounds
    for name, is_needed in (("rounds", has_choice), ("allow_repeats", must_repeat)):
        if not is_needed and name not in start.errors:
            del start.fields[name]
    return warning
