"""The POST of an organisers' page, which holds a form for each act."""

from http import HTTPStatus

from django.contrib import messages
from django.http import HttpRequest

from games.lib.errors import Refused
from games.views.access import player_of
from tournaments.views.acts import Act


def attempt(request: HttpRequest, act: Act, event_id: int) -> int:
    """Returns the HTTP status. If the act is not done, its form says why."""
    if not act.is_valid():
        return act.status_code
    try:
        act.do(event_id, player_of(request))
    except Refused as refusal:
        act.add_error(None, refusal.message)
        return refusal.status
    messages.success(request, act.done)
    return HTTPStatus.OK
