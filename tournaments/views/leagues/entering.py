"""What a player does on a league's page."""

from collections.abc import Callable

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from games.lib.errors import Refused
from games.players.models import Player
from games.views.access import player_of
from tournaments.leagues import joining


@login_required
def join(request: HttpRequest, league_id: int) -> HttpResponse:
    return _act(request, league_id, joining.join, _("You have entered. You get a mail when your games begin."))


@login_required
def leave(request: HttpRequest, league_id: int) -> HttpResponse:
    return _act(request, league_id, joining.leave, _("You have withdrawn from the seasons to come."))


def _act(request: HttpRequest, league_id: int, action: Callable[[int, Player], object], done: str) -> HttpResponse:
    """Someone who had to log in first comes here by GET, which changes nothing."""
    if request.method == "POST":
        try:
            action(league_id, player_of(request))
        except Refused as refusal:
            messages.error(request, refusal.message)
        else:
            messages.success(request, done)
    return redirect("league", league_id)
