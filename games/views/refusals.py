"""A refusal that no view handles becomes a page with its sentence and its status."""

from http import HTTPStatus

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.deprecation import MiddlewareMixin

from games import hooks
from games.lib.errors import NotFound, Refused
from games.views.access import viewer_of


def with_refusal(page: HttpResponse, refusal: Refused) -> HttpResponse:
    """Gives the page that shows a refusal its status and its headers."""
    page.status_code = refusal.status
    for name, value in refusal.headers.items():
        page[name] = value
    return page


class RefusalMiddleware(MiddlewareMixin):
    def process_view(self, request: HttpRequest, *_view: object) -> HttpResponse | None:
        """Asks the gates. The API asks them itself, once it has read the token."""
        route = request.resolver_match
        if route is None or not route.kwargs or route.namespace == "api":
            return None
        try:
            for gate in hooks.route_gates:
                gate(route, viewer_of(request))
        except Refused as refusal:
            return self.process_exception(request, refusal)
        return None

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, Refused):
            return None
        page = "404.html" if isinstance(error, NotFound) else "errors/refused.html"
        return with_refusal(render(request, page, {"reason": error.message}), error)

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        """Django has no template for a 405: it sends an empty page."""
        if response.status_code == HTTPStatus.METHOD_NOT_ALLOWED and not response.content:
            response.content = render_to_string("405.html", request=request)
        return response
