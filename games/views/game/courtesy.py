"""Giving an opponent time, and forgiving a timeout."""

from functools import partial

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from games import actions
from games.views.game.seats import act

GIFT_HOURS = 24


@login_required
def give_time(request: HttpRequest, game_id: int) -> HttpResponse:
    return act(request, game_id, partial(actions.give_time, hours=GIFT_HOURS), _("You have given a day."))


@login_required
def forgive(request: HttpRequest, game_id: int) -> HttpResponse:
    return act(request, game_id, actions.forgive, _("The game goes on."))
