"""Asking to join a club, and an organiser's answer. The forms are on the club's page."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from games.lib.errors import Conflict, Refused
from games.views.access import player_of
from tournaments.clubs import actions, join_requests
from tournaments.views.clubs.organising import own_club


@login_required
@require_POST
def create(request: HttpRequest, slug: str) -> HttpResponse:
    club = actions.find_club(slug)
    try:
        join_requests.request_membership(club, player_of(request))
    except Conflict as error:
        messages.error(request, error.message)
    return redirect(club)


@login_required
@require_POST
def answer(request: HttpRequest, slug: str, request_id: int) -> HttpResponse:
    club = own_club(request, slug)
    match request.POST.get("act"):
        case "admit":
            action, message = join_requests.admit_request, _("{name} is now a member, and gets a mail.")
        case "decline":
            action, message = join_requests.decline_request, _("{name} is not admitted, and gets a mail.")
        case _:
            raise Refused("no_answer", _("Choose whether to accept or to decline."))
    try:
        player = action(club, player_of(request), request_id)
    except Conflict as error:
        messages.error(request, error.message)
    else:
        messages.success(request, message.format(name=player.introduction))
    return redirect(club)
