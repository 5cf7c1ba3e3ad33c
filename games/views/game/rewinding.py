"""Calling off a game that a restore has set back."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from games import actions
from games.views.game.seats import act


@login_required
def offer_void(request: HttpRequest, game_id: int) -> HttpResponse:
    return act(request, game_id, actions.offer_void, _("You have agreed to call the game off."))
