"""Downloading one's data, and deleting one's account."""

from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET, require_http_methods

from games.lib.errors import Refused
from games.lib.limits.rates import HOUR, Rate
from games.models import Game
from games.players.handles import handle_key
from games.players.models import Player
from games.privacy.deletion import delete_account, games_to_leave
from games.privacy.export import export
from games.views.access import player_of

EXPORTS = Rate("exports", 10, HOUR)


class ConfirmationForm(forms.Form):
    name = forms.CharField(max_length=100, widget=forms.TextInput({"autocomplete": "off", "autocapitalize": "none"}))

    def __init__(self, player: Player, data: Any = None) -> None:
        super().__init__(data)
        self.player = player
        self.fields["name"].label = _("To confirm, type your player name, {name}").format(name=player.username)

    def clean_name(self) -> str:
        if handle_key(self.cleaned_data["name"]) != self.player.handle_key:
            raise forms.ValidationError(_("That is not your player name. Nothing was deleted."))
        return self.player.username


@login_required
@never_cache
@require_GET
def export_data(request: HttpRequest) -> StreamingHttpResponse:
    player, now = player_of(request), timezone.now()
    if not EXPORTS.allows(player.pk):
        sentence = _("You can download your data {limit} times an hour. Come back later.")
        raise EXPORTS.refusal(player.pk, sentence.format(limit=EXPORTS.most))
    response = StreamingHttpResponse(export(player, now), content_type="application/json")
    name = f"zatre-{player.username}-{timezone.localdate(now)}.json"
    response["Content-Disposition"] = content_disposition_header(True, name) or ""
    return response


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def delete(request: HttpRequest) -> HttpResponse:
    player = player_of(request)
    form = ConfirmationForm(player, request.POST if request.method == "POST" else None)
    if form.is_valid():
        delete_account(player)
        logout(request)
        messages.success(request, _("Your account is deleted. Thank you for playing."))
        return redirect("home")
    context = {"form": form, "running": games_to_leave(player, Game.Status.PLAYING).count()}
    return render(request, "players/delete.html", context, status=Refused.status if form.is_bound else 200)
