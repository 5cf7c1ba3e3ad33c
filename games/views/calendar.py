"""The private calendar feed, and its secret address."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from games.notices.calendar import feed
from games.outbox.models import new_token
from games.players.models import Player
from games.views.access import player_of


@never_cache
@require_safe
def calendar(request: HttpRequest, key: str) -> HttpResponse:
    player = get_object_or_404(Player, calendar_key=key, is_active=True)
    with player.locale():
        return HttpResponse(feed(player, timezone.now()), content_type="text/calendar; charset=utf-8")


@login_required
@require_POST
def change_calendar(request: HttpRequest) -> HttpResponse:
    key = "" if request.POST.get("act") == "revoke" else new_token()
    Player.objects.filter(pk=player_of(request).pk).update(calendar_key=key)
    done = _("Your calendar's address is below. No earlier one works.") if key else _("The address is revoked.")
    messages.success(request, done)
    return redirect("settings")
