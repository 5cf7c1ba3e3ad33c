"""What a player does at the table besides moving: chat, notes, a rematch, and going on to the next game."""

from functools import partial

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db.models import F
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _

from games import actions
from games.lib.errors import Refused
from games.views.access import player_of
from games.views.game.page import game_page
from games.views.game.seats import act
from games.visibility import games_waiting_for


@login_required
def say(request: HttpRequest, game_id: int) -> HttpResponse:
    if request.method == "POST":
        try:
            actions.say(game_id, player_of(request), request.POST.get("words", ""))
        except Refused as refusal:
            return game_page(request, game_id, refusal=refusal)
    return redirect(reverse("game", args=[game_id], fragment="chat"))


@login_required
def rematch(request: HttpRequest, game_id: int) -> HttpResponse:
    if request.method != "POST":
        return redirect("game", game_id)
    try:
        return redirect(actions.rematch(game_id, player_of(request), on_page=True))
    except Refused as refusal:
        return game_page(request, game_id, refusal=refusal)


@login_required
def mute(request: HttpRequest, game_id: int, seat: int) -> HttpResponse:
    done = _("You get none of that player's chat any more, in any game.")
    return act(request, game_id, partial(actions.mute, seat_number=seat), done)


@login_required
def unmute(request: HttpRequest, game_id: int, seat: int) -> HttpResponse:
    return act(request, game_id, partial(actions.unmute, seat_number=seat), _("You get that player's chat again."))


@login_required
def report(request: HttpRequest, game_id: int, seat: int) -> HttpResponse:
    done = _("The site's staff get what that player said here, and the player is muted.")
    return act(request, game_id, partial(actions.report, seat_number=seat), done)


@login_required
def note(request: HttpRequest, game_id: int) -> HttpResponse:
    save = partial(actions.save_note, typed=request.POST.get("note", ""))
    return act(request, game_id, save, _("Your note is saved."))


@login_required
def next_game(request: HttpRequest) -> HttpResponse:
    """The most urgent game in which it is the player's turn, if possible not the one that they come from."""
    after = request.GET.get("after")
    waiting = games_waiting_for(player_of(request)).order_by(F("deadline").asc(nulls_last=True), "pk")[:2]
    game = min(waiting, key=lambda game: str(game.pk) == after, default=None)
    if game is None:
        messages.info(request, _("Nobody is waiting for you."))
    return redirect(game or "home")
