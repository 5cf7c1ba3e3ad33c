"""The page behind the link that the mail command `login` brings."""

from django.contrib import messages
from django.contrib.auth import login
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from games.players.login_links import player_with_key
from games.views.access import viewer_of
from games.views.language import readers_locale


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def login_link(request: HttpRequest, key: str) -> HttpResponse:
    """Mail scanners open links, so only a POST logs in."""
    if request.method == "POST":
        with transaction.atomic():
            if player := player_with_key(key, to_use=True):
                login(request, player)
                return redirect("home")
    elif player := player_with_key(key):
        with readers_locale(request, player):
            return render(request, "players/login_link.html", {"reader": player})
    if viewer_of(request):
        return redirect("home")
    messages.info(request, _("That link has been used, or is over an hour old. Log in with a code instead."))
    return redirect("account_request_login_code")
