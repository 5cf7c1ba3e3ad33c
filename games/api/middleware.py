"""Gives the errors that arise before a route is reached the API's shape too."""

from django.http import HttpRequest, HttpResponse

from games.api.root import problem
from games.players.middleware import Handler

_PROBLEMS = {
    404: ("not_found", "There is no such route. /api/v1/docs lists them."),
    405: ("method_not_allowed", "This route does not take that method. /api/v1/docs lists them."),
}


def api_errors(get_response: Handler) -> Handler:
    def respond(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        is_bare = response.status_code in _PROBLEMS and "json" not in response.get("Content-Type", "")
        if not (is_bare and request.path.startswith("/api/")):
            return response
        shaped = problem(request, response.status_code, *_PROBLEMS[response.status_code])
        if "Allow" in response:
            shaped["Allow"] = response["Allow"]
        return shaped

    return respond
