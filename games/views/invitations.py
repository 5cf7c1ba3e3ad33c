"""The page behind the link in a guest's invitation."""

from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from games import actions
from games.lib.errors import NotFound, Refused
from games.players.guests import guest_with_key
from games.views.access import viewer_of
from games.views.language import readers_locale
from games.views.listing import row
from games.visibility import find_game


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def invitation(request: HttpRequest, game_id: int, key: str) -> HttpResponse:
    """Mail scanners open links, so only a POST changes anything."""
    guest = guest_with_key(key)
    if guest is None:
        return _key_is_spent(request, game_id)
    game = find_game(game_id, guest)
    seat = game.seat_of(guest)
    if seat is None:
        raise NotFound("not_invited", _("This game has no seat for you."))
    with readers_locale(request, guest):
        if request.method != "POST":
            context = {"row": row(game, guest), "host": game.host, "address": guest.guest_address}
            return render(request, "games/invitation.html", context | {"guest": guest, "name": seat.invited_name})
        if not _says_yes(request):
            actions.decline(game_id, guest)
            return redirect(request.path)
        actions.accept(game_id, guest, name=request.POST.get("name", ""))
        guest.refresh_from_db()
        login(request, guest)
        sentence = _("Welcome! You play as {name}, which you can change in your settings. Each turn comes by mail.")
        messages.success(request, sentence.format(name=guest.username))
        return redirect(game)


def _key_is_spent(request: HttpRequest, game_id: int) -> HttpResponse:
    game_page = reverse("game", args=[game_id])
    if viewer_of(request):
        return redirect(game_page)
    messages.info(request, _("That link works only until you have an account. Log in with a code to see the game."))
    return redirect_to_login(game_page, reverse("account_request_login_code"))


def _says_yes(request: HttpRequest) -> bool:
    answer = request.POST.get("answer")
    if answer not in ("accept", "decline"):
        raise Refused("no_answer", _("Choose whether to accept or to decline."))
    return answer == "accept"
