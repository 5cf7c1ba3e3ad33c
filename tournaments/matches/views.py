"""A match's page, and what its organisers send from it."""

from collections.abc import Callable
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from games.lib.errors import Refused
from games.lib.locks import lock_in_order
from games.models import Game
from games.players.models import Player
from games.views import listing
from games.views.access import player_of, viewer_of
from games.views.refusals import with_refusal
from games.views.versions import Precondition, StaleFormError, Version, lock_on_post
from games.visibility import visible_games
from tournaments.clubs.actions import check_organiser
from tournaments.matches import challenges, line_ups, proposals, wording
from tournaments.matches.absences import warnings_for
from tournaments.matches.forms import ChallengeForm, LineUpForm, ProposalForm, get_board_preconditions
from tournaments.matches.models import Match, Proposal
from tournaments.matches.scorecard import scorecard
from tournaments.matches.visibility import check_runs_side, clubs_known_to, find_match
from tournaments.models import Club, Tournament
from tournaments.views.pages import latest_news
from tournaments.visibility import find_club, visible_clubs


@lock_on_post
def lock_match_on_post(match_id: int, **_arguments: Any) -> None:
    matches = Match.objects.filter(pk=match_id)
    lock_in_order(matches, Tournament.objects.filter(match__in=matches))


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def new_match(request: HttpRequest, slug: str) -> HttpResponse:
    organiser = player_of(request)
    club = find_club(slug, organiser)
    check_organiser(club, organiser)
    others = clubs_known_to(organiser, club).filter(is_closed=False).exclude(pk=club.pk)
    form = ChallengeForm(request.POST if request.method == "POST" else None, others, request.GET.get("away", ""))
    context = {"club": club, "form": form}
    if form.is_valid():
        try:
            match = challenges.challenge(club, organiser, form.cleaned_data["away"], form.terms())
        except Refused as refusal:
            form.add_error(None, refusal.message)
            return with_refusal(render(request, "matches/new.html", context), refusal)
        messages.success(request, _("The challenge is sent. Now name your line-up."))
        return redirect(match)
    return render(request, "matches/new.html", context, status=Refused.status if form.is_bound else 200)


@require_safe
def overview(request: HttpRequest, match_id: int) -> HttpResponse:
    return _page(request, find_match(match_id, viewer_of(request)))


@login_required
@require_POST
@lock_match_on_post
def line_up(request: HttpRequest, match_id: int) -> HttpResponse:
    match, club = _own_side(request, match_id)
    form = LineUpForm(match, club, request.POST)

    def save() -> str:
        named = line_ups.name_line_up(match.pk, player_of(request), club.slug, form.names())
        return _("Your line-up is in") + "." if named.is_waiting else _("This match has started.")

    return _submit(request, match, form, save)


@login_required
@require_POST
@lock_match_on_post
def call_off(request: HttpRequest, match_id: int) -> HttpResponse:
    match, club = _own_side(request, match_id)
    try:
        _get_line_ups_version(match).check_submission(request.POST)
    except StaleFormError as error:
        messages.error(request, error.message)
        return redirect(match)
    return redirect(challenges.call_off(match.pk, player_of(request), club.slug))


@login_required
@require_POST
@lock_match_on_post
def propose(request: HttpRequest, match_id: int) -> HttpResponse:
    match, club = _own_side(request, match_id)
    form = ProposalForm(match, club, request.POST)

    def save() -> str:
        act, reason = form.cleaned_data["act"], form.cleaned_data["reason"]
        proposals.propose(match.pk, player_of(request), club.slug, act, reason, form.number())
        return _("The other club's organisers get your proposal by mail.")

    return _submit(request, match, form, save)


@login_required
@require_POST
@lock_match_on_post
def answer(request: HttpRequest, match_id: int, proposal_id: int) -> HttpResponse:
    match, _club = _own_side(request, match_id)
    agrees = "agree" in request.POST
    if agrees and (proposal := match.proposals.filter(pk=proposal_id).first()):
        try:
            _get_answer_version(proposal).check_submission(request.POST)
        except StaleFormError as error:
            messages.error(request, error.message)
            return redirect(match)
    proposals.answer(match.pk, player_of(request), proposal_id, agrees)
    done = (
        _("It is done, and stands in the match's log.") if agrees else _("Nothing changes, and the other club is told.")
    )
    messages.success(request, done)
    return redirect(match)


def _get_line_ups_version(match: Match) -> Version:
    """Return the version of which clubs have named a line-up. The players are secret."""
    preconditions = {}
    for club in match.clubs:
        is_named = match.nominations.filter(club=club).exists()
        sentence = _("{club} has named its line-up.") if is_named else _("The line-up of {club} is missing again.")
        preconditions[club.slug] = Precondition(is_named, sentence.format(club=club.name), is_relevant=match.is_waiting)
    return Version(preconditions)


def _get_answer_version(proposal: Proposal) -> Version:
    return Version(get_board_preconditions(proposal.match, proposal.act, proposal.number))


def _own_side(request: HttpRequest, match_id: int) -> tuple[Match, Club]:
    match = find_match(match_id, player_of(request))
    return match, check_runs_side(match, player_of(request), request.POST.get("club", ""))


def _submit(
    request: HttpRequest, match: Match, form: LineUpForm | ProposalForm, save: Callable[[], str]
) -> HttpResponse:
    if not form.is_valid():
        return _page(request, match, form, form.status_code)
    try:
        messages.success(request, save())
    except Refused as refusal:
        form.add_error(None, refusal.message)
        return with_refusal(_page(request, match, form), refusal)
    return redirect(match)


def _page(
    request: HttpRequest, match: Match, sent: LineUpForm | ProposalForm | None = None, status: int = 200
) -> HttpResponse:
    viewer = viewer_of(request)
    own = [club for club in match.clubs if club.is_run_by(viewer) and not club.is_closed]
    forms = {club: (LineUpForm if match.is_waiting else ProposalForm)(match, club) for club in own}
    # Even if it is no longer on offer: the reason for that, and what was typed, must show.
    forms |= {sent.club: sent} if sent else {}
    context: dict[str, Any] = {
        "match": match,
        "linked_clubs": visible_clubs(viewer).filter(pk__in=[match.home_id, match.away_id]),
        "sides": [(club, match.nominations.filter(club=club).exists()) for club in match.clubs],
        "is_organiser": bool(own),
        "line_up_forms": [form for form in forms.values() if isinstance(form, LineUpForm)],
        "proposal_forms": [f for f in forms.values() if isinstance(f, ProposalForm) and (f.choices or f.is_bound)],
        "proposals": [
            (
                each,
                wording.proposal(match, each.act, each.number),
                match.opponent_of(each.club),
                _get_answer_version(each),
            )
            for each in (proposals.open_proposals(match) if own else ())
        ],
        "own_clubs": own,
        "line_ups_version": _get_line_ups_version(match) if own else None,
        "warnings": warnings_for(viewer, match),
        "terms": wording.terms(match),
        "trust": wording.trust(),
        "refusal": match.refusal and wording.refusal(match),
    }
    return render(request, "matches/match.html", context | _play(match, viewer), status=status)


def _play(match: Match, viewer: Player | None) -> dict[str, Any]:
    if match.tournament is None:
        return {}
    card = scorecard(match)
    games = visible_games(viewer).filter(tournament_table__round__tournament=match.tournament)
    own = card.board_of(viewer)
    return {
        "tournament": match.tournament,
        "last_day": match.tournament.rounds.get().ends_by,
        "is_paused": match.tournament.is_paused(timezone.now()) and not match.tournament.is_over,
        "score": wording.score(card.score),
        "verdict": wording.verdict(match, card.score),
        "contests": [
            (wording.title(each), wording.score(each.score), boards, wording.remarks(match, each, boards))
            for each, boards in card.contests
        ],
        "open_games": set(games.values_list("pk", flat=True)),
        "own_games": listing.rows(Game.objects.filter(pk=own.game_id), viewer) if own and own.game_id else [],
        "news": latest_news(match.tournament),
    }
