"""Shows a player every page in their own time zone and language."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse

from games.players.models import Player

Handler = Callable[[HttpRequest], HttpResponse]


def players_locale(get_response: Handler) -> Handler:
    def respond(request: HttpRequest) -> HttpResponse:
        if not isinstance(request.user, Player):
            return get_response(request)
        with request.user.locale():
            return get_response(request)

    return respond
