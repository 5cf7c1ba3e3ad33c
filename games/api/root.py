"""What all routes share: the token, and the shape of an error."""

from typing import Any

from allauth.account.adapter import get_adapter
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.csp import CSP
from django.utils.decorators import method_decorator
from django.views.decorators.csp import csp_override
from ninja import Schema, Swagger
from ninja.errors import AuthenticationError, HttpError, ValidationError
from ninja.parser import Parser
from ninja.security import HttpBearer

from games import hooks
from games.api.openapi import BoundedAPI
from games.lib.errors import Refused, truncate_message
from games.lib.limits.bursts import PerMinute
from games.lib.limits.sizes import check_json_size, check_json_value_count
from games.lib.text import is_storable
from games.players.models import Player
from games.players.tokens import holder_of

REQUESTS = PerMinute(12_000)
BAD_TOKENS = PerMinute(60)
MAX_REPORTED_FAULTS = 10


class Request(HttpRequest):
    auth: Player


class Problem(Schema):
    code: str
    message: str


PROBLEMS: dict[int, object] = dict.fromkeys((400, 401, 403, 404, 409, 422, 429), Problem)


class PlayersToken(HttpBearer):
    def authenticate(self, request: HttpRequest, token: str) -> Player | None:
        """A good token works whatever else its client has sent, because many people can share an IP address."""
        player = holder_of(token)
        if player:
            REQUESTS.count(token, "A token can make {count} requests a minute.")
            assert request.resolver_match is not None
            for gate in hooks.route_gates:
                gate(request.resolver_match, player)
        else:
            BAD_TOKENS.count(get_adapter().get_client_ip(request), "You have sent {count} bad tokens in a minute.")
        return player


class TextOnly(Parser):
    def parse_body(self, request: HttpRequest) -> dict[str, Any]:
        check_json_value_count(request.body)
        body = super().parse_body(request)
        if not _is_all_text(body):
            raise ValueError("a string holds a NUL or a lone surrogate")
        check_json_size(body)
        return body


def _is_all_text(value: object) -> bool:
    if isinstance(value, dict):
        return _is_all_text([*value, *value.values()])
    if isinstance(value, list):
        return all(map(_is_all_text, value))
    return not isinstance(value, str) or is_storable(value)


@method_decorator(csp_override(settings.SECURE_CSP | {"img-src": [CSP.SELF, "data:"]}), name="render_page")
class _SwaggerDocs(Swagger):
    """Swagger UI's style sheet holds its icons as `data:` URLs."""


api = BoundedAPI(
    title=settings.SITE_NAME or "Zatre by post",
    version="1",
    auth=PlayersToken(),
    parser=TextOnly(),
    docs=_SwaggerDocs(),
    urls_namespace="api",
)


def problem(request: HttpRequest, status: int, code: str, message: str) -> HttpResponse:
    return api.create_response(request, {"code": code, "message": truncate_message(message)}, status=status)


@api.exception_handler(Refused)
def refused(request: HttpRequest, error: Refused) -> HttpResponse:
    response = problem(request, error.status, error.code, error.message)
    for name, value in error.headers.items():
        response[name] = value
    return response


@api.exception_handler(AuthenticationError)
def unauthorised(request: HttpRequest, error: AuthenticationError) -> HttpResponse:
    response = problem(request, 401, "unauthorized", "Send a valid token in the header “Authorization: Bearer TOKEN”.")
    response["WWW-Authenticate"] = "Bearer"
    return response


@api.exception_handler(ValidationError)
def invalid(request: HttpRequest, error: ValidationError) -> HttpResponse:
    reported = error.errors[:MAX_REPORTED_FAULTS]
    faults = [f"{'.'.join(map(str, fault['loc'][2:] or fault['loc'][-1:]))}: {fault['msg']}." for fault in reported]
    if omitted_count := len(error.errors) - len(reported):
        faults.append(f"And {omitted_count} more.")
    return problem(request, 422, "invalid", " ".join(faults))


@api.exception_handler(HttpError)
def unparsable(request: HttpRequest, error: HttpError) -> HttpResponse:
    if isinstance(error.__cause__, Refused):
        return refused(request, error.__cause__)
    return problem(
        request,
        error.status_code,
        "bad_request",
        f"{error.message}. Send a JSON object of up to 2.5 MB, with no NUL and no lone surrogate.",
    )
