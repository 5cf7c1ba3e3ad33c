"""Taking a seat at a game, and giving it up."""

from collections.abc import Callable

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from games import actions
from games.actions.locking import seat_in_play
from games.lib.errors import Refused
from games.models import Seat
from games.players.models import Player
from games.views.access import player_of
from games.views.game.page import about, game_page
from games.visibility import find_game, sight


@login_required
def accept(request: HttpRequest, game_id: int) -> HttpResponse:
    return act(request, game_id, actions.accept, _("You have taken your seat."))


@login_required
def decline(request: HttpRequest, game_id: int) -> HttpResponse:
    was_seated = Seat.objects.filter(game_id=game_id, player=player_of(request), has_accepted=True).exists()
    done = _("You have given up your seat.") if was_seated else _("You have declined the invitation.")
    return act(request, game_id, actions.decline, done)


@login_required
def cancel(request: HttpRequest, game_id: int) -> HttpResponse:
    return act(request, game_id, actions.cancel, _("You have cancelled the challenge."))


@login_required
def say_ready(request: HttpRequest, game_id: int) -> HttpResponse:
    return act(request, game_id, actions.say_ready, _("You are noted as ready. You get a mail when it is your turn."))


@login_required
def resign(request: HttpRequest, game_id: int) -> HttpResponse:
    """A GET asks whether the player means it."""
    player = player_of(request)
    game = find_game(game_id, player)
    if request.method == "POST":
        return act(
            request, game_id, actions.resign, _("Your solo is over.") if game.is_solo else _("You have resigned.")
        )
    seat_in_play(game, player)
    return render(request, "games/game/resign.html", about(game, sight(game, player)))


def act(request: HttpRequest, game_id: int, action: Callable[[int, Player], object], done: str) -> HttpResponse:
    if request.method == "POST":
        try:
            action(game_id, player_of(request))
        except Refused as refusal:
            return game_page(request, game_id, refusal=refusal)
        messages.success(request, done)
    return redirect("game", game_id)
