"""Default response headers that Django has no setting for."""

from django.http import HttpRequest, HttpResponse

from games.players.middleware import Handler
from games.views import search_engines


def safe_headers(get_response: Handler) -> Handler:
    def respond(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        response.setdefault("Permissions-Policy", "camera=(), geolocation=(), microphone=(), payment=(), usb=()")
        response.setdefault(search_engines.HEADER, search_engines.UNLISTED)
        if response.status_code == 429:
            # allauth, which counts by the minute, does not say how long to wait.
            response.setdefault("Retry-After", "60")
        return response

    return respond
