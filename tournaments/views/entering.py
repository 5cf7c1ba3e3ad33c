"""What a player does on a tournament's page."""

from collections.abc import Callable

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.translation import gettext as _

from games.lib.errors import Refused
from games.views.access import player_of
from tournaments import actions
from tournaments.scores import ledger


@login_required
def enter(request: HttpRequest, tournament_id: int) -> HttpResponse:
    done = _("You have entered. You get a mail when your round begins.")
    if ledger.find_tournament(tournament_id).takes_latecomers(timezone.now()):
        done = _("You have entered, and can play at once.")
    return _act(request, tournament_id, actions.enter, done)


@login_required
def withdraw(request: HttpRequest, tournament_id: int) -> HttpResponse:
    is_self_paced = ledger.find_tournament(tournament_id).format.is_self_paced
    done = _("You have withdrawn.") if is_self_paced else _("You have withdrawn from the rounds to come.")
    return _act(request, tournament_id, actions.withdraw, done)


@login_required
def ask_for_bye(request: HttpRequest, tournament_id: int, number: int) -> HttpResponse:
    done = _("Your bye in round {round} is noted.").format(round=number)
    return _act(request, tournament_id, actions.ask_for_bye, done, number)


@login_required
def take_back_bye(request: HttpRequest, tournament_id: int, number: int) -> HttpResponse:
    done = _("You play in round {round} after all.").format(round=number)
    return _act(request, tournament_id, actions.take_back_bye, done, number)


def _act(
    request: HttpRequest, tournament_id: int, action: Callable[..., object], done: str, *arguments: int
) -> HttpResponse:
    """Someone who had to log in first comes here by GET, which changes nothing."""
    tournament = ledger.find_tournament(tournament_id)
    if request.method == "POST":
        try:
            action(tournament.pk, player_of(request), *arguments)
        except Refused as refusal:
            messages.error(request, refusal.message)
        else:
            messages.success(request, done)
    return redirect("vacation" if request.GET.get("back") == "vacation" else tournament)
