"""The pages of a shared mailbox: asking for it, agreeing to it, and choosing who logs in."""

from typing import Any

from allauth.account import views
from allauth.account.stages import LoginStageController
from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from games.lib.errors import Refused
from games.players.accounts import owner_of
from games.players.admission import may_invite
from games.players.consent import ask_to_share
from games.players.guests import agree_to_share, guest_with_key
from games.players.models import LONGEST_DISPLAY_NAME
from games.players.sharing import mates_of
from games.players.stages import ChoosePlayerStage
from games.views.access import player_of, viewer_of
from games.views.language import readers_locale


class Addresses(views.EmailView):  # type: ignore[misc]
    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        context: dict[str, Any] = super().get_context_data(**kwargs)
        player = player_of(self.request)
        context["may_invite"] = may_invite(player)
        return context | {"mates": mates_of(player), "longest_name": LONGEST_DISPLAY_NAME}

    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        """allauth lets an account with no verified address, as a sharer's may be, make any address its main one."""
        if "action_primary" in request.POST and owner_of(request.POST.get("email", "")) != request.user:
            messages.error(request, _("Only a verified address can be the main one."))
            return redirect("account_email")
        response: HttpResponse = super().post(request, *args, **kwargs)
        return response


@login_required
@require_POST
def share_mailbox(request: HttpRequest) -> HttpResponse:
    name = request.POST.get("name", "")
    if len(name) > LONGEST_DISPLAY_NAME:
        raise Refused("long_name", _("A name is at most {limit} characters long.").format(limit=LONGEST_DISPLAY_NAME))
    guest = ask_to_share(player_of(request), name)
    sentence = _("We have written to {address}. {name} gets an account once you agree to that mail.")
    messages.success(request, sentence.format(address=guest.mail_address, name=guest.display_name))
    return redirect("account_email")


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def invitation(request: HttpRequest, key: str) -> HttpResponse:
    """Mail scanners open links, so only a POST changes anything."""
    guest = guest_with_key(key)
    if guest is None or not guest.awaits_consent:
        if viewer_of(request):
            return redirect("home")
        messages.info(request, _("That link works only until you have an account. Log in with a code to go on."))
        return redirect("account_request_login_code")
    with readers_locale(request, guest):
        if request.method != "POST" or request.POST.get("answer") != "share":
            return render(request, "players/sharing_invitation.html", {"guest": guest})
        player = agree_to_share(guest)
        login(request, player)
        sentence = _("Welcome! You play as {name}, which you can change in your settings.")
        messages.success(request, sentence.format(name=player.username))
        return redirect("home")


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def choose_player(request: HttpRequest) -> HttpResponse:
    """After the code, so that it tells who is at an address only to someone who reads its mail."""
    stage = LoginStageController.enter(request, ChoosePlayerStage.key)
    if stage is None:
        return redirect("home" if viewer_of(request) else "account_request_login_code")
    players = stage.choices()
    chosen = next((player for player in players if str(player.pk) == request.POST.get("player")), None)
    if chosen is None:
        return render(request, "players/choose_player.html", {"players": players, "address": stage.login.email})
    stage.login.user = chosen
    response: HttpResponse = stage.exit()
    return response
