"""The organisers' pages."""

from http import HTTPStatus
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from games.lib.errors import Refused
from games.players.models import Player
from games.views.access import player_of
from games.views.refusals import with_refusal
from tournaments.clubs.actions import check_organiser
from tournaments.leagues import organising, roll, tables
from tournaments.leagues.models import League
from tournaments.leagues.visibility import find_league
from tournaments.models import MEMBERS
from tournaments.views.acting import attempt
from tournaments.views.acts import choices_of
from tournaments.views.leagues.forms import ACTS, LeagueForm
from tournaments.views.leagues.pages import frame
from tournaments.views.locks import lock_league_on_post
from tournaments.views.organising import LONGEST_CHOICE
from tournaments.views.preconditions import get_league_preconditions
from tournaments.visibility import find_club


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def new_league(request: HttpRequest, slug: str) -> HttpResponse:
    organiser = player_of(request)
    club = find_club(slug, organiser)
    check_organiser(club, organiser)
    form = LeagueForm(request.POST if request.method == "POST" else None)
    page, context = "tournaments/leagues/new.html", {"club": club, "form": form}
    if form.is_valid():
        try:
            league = organising.open_league(club, organiser, form.plan())
        except Refused as refusal:
            form.add_error(None, refusal.message)
            return with_refusal(render(request, page, context), refusal)
        messages.success(request, _("The league is open for entries, and the club's members get a mail."))
        return redirect(league)
    return render(request, page, context, status=Refused.status if form.is_bound else 200)


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
@lock_league_on_post
def organise(request: HttpRequest, league_id: int) -> HttpResponse:
    organiser = player_of(request)
    league = find_league(league_id, organiser)
    check_organiser(league.club, organiser)
    players = list(roll.players_of(league).order_by("handle_key"))
    choices, sent, status = players if len(players) <= LONGEST_CHOICE else None, None, 200
    if request.method == "POST":
        if (key := request.POST.get("act", "")) not in ACTS:
            raise Refused("no_act", _("Choose what to do with this league."))
        sent = ACTS[key](request.POST, choices, get_league_preconditions(league, key, request.POST.get("name", "")))
        if (status := attempt(request, sent, league.pk)) == HTTPStatus.OK:
            return redirect("organise_league", league.pk)
    context: dict[str, Any] = frame(request, league)
    others = league.club.players(*MEMBERS).exclude(pk__in=roll.players_of(league)).order_by("handle_key")
    offers = _on_offer(league, context["is_paused"], has_players=bool(players), has_others=bool(others))
    acts = {key: ACTS[key](None, choices, get_league_preconditions(league, key)) for key in offers}
    if sent:
        # Even if it is no longer on offer: the reason for that, and what was typed, must show.
        acts[sent.key] = sent
    if "enter" in acts:
        acts["enter"].fields["names"].widget.choices = choices_of(others)
    context |= {"start": acts.pop("start", None), "acts": acts.values(), "size": len(players)}
    return render(request, "tournaments/leagues/organise.html", context | _line_up(league, players), status=status)


def _on_offer(league: League, is_paused: bool, *, has_players: bool, has_others: bool) -> list[str]:
    offers = {
        "start": league.status == League.Status.WAITING,
        "enter": league.goes_on and has_others,
        "move": league.goes_on and has_players,
        "resume": is_paused,
        "announce": has_players,
        "pause": league.status == League.Status.PLAYING and not is_paused,
        "remove": league.goes_on and has_players,
        "end": league.goes_on,
    }
    return [key for key, is_offered in offers.items() if is_offered]


def _line_up(league: League, players: list[Player]) -> dict[str, Any]:
    levels = tables.next_levels(league) if league.goes_on else {}
    divisions: list[list[Player]] = [[] for _level in set(levels.values())]
    for player in players:
        if player.pk in levels:
            divisions[levels[player.pk] - 1].append(player)
    resting = [player for player in players if player.pk not in levels] if levels else []
    moved = set(league.members.exclude(moved_to=None).values_list("player", flat=True))
    return {"line_up": divisions, "resting": resting, "moved": moved}
