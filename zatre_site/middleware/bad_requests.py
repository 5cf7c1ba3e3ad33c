"""Turns away what is too large, and what no database can store or look up, before any view meets it."""

from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.core.exceptions import RequestDataTooBig, TooManyFieldsSent, TooManyFilesSent
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.template import loader
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _

from games.api.root import problem
from games.lib.errors import Refused
from games.lib.limits.sizes import MAX_BODY_BYTES, check_form_size, get_long_fields
from games.lib.text import is_storable
from games.visibility import LARGEST_ID

WEBHOOK_PREFIX = "/mail/"


class ScreeningMiddleware(MiddlewareMixin):
    def process_request(self, request: HttpRequest) -> None:
        """A mail provider's webhook raises `DATA_UPLOAD_MAX_MEMORY_SIZE`, which must not apply to other routes."""
        length = int(request.META.get("CONTENT_LENGTH") or 0)
        is_exempt = request.content_type == "multipart/form-data" or request.path_info.startswith(WEBHOOK_PREFIX)
        if not is_exempt and length > MAX_BODY_BYTES:
            raise RequestDataTooBig(f"Content-Length {length} exceeds {MAX_BODY_BYTES}.")

    def process_view(
        self, request: HttpRequest, view: Callable[..., Any], args: Any, kwargs: dict[str, Any]
    ) -> HttpResponse | None:
        if not is_storable(request.path) or any(isinstance(n, int) and n > LARGEST_ID for n in kwargs.values()):
            raise Http404
        try:
            _check_form(request.GET, {})
            # The API and the mail webhook take no forms, and read the body in their own way.
            if not request.path_info.startswith(("/api/", WEBHOOK_PREFIX)):
                _check_form(request.POST, get_long_fields(view))
        except Refused as refusal:
            if request.path.startswith("/api/"):
                return problem(request, refusal.status, refusal.code, refusal.message)
            return render(request, "errors/refused.html", {"reason": refusal.message}, status=refusal.status)
        return None


def _check_form(form: QueryDict, long_fields: dict[str, int]) -> None:
    if not all(is_storable(text) for name, values in form.lists() for text in (name, *values)):
        reason = _("What you sent holds a character that is not text, such as a NUL byte. Take it out, and try again.")
        raise Refused("invalid", reason)
    check_form_size(form.lists(), long_fields)


def render_bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    """The `handler400`. It names the limit if `exception` is one of Django's size errors."""
    match exception:
        case RequestDataTooBig():
            reason = _("A request may hold at most {limit} bytes, apart from files.").format(limit=MAX_BODY_BYTES)
        case TooManyFieldsSent():
            reason = _("A request may hold at most {limit} fields.").format(
                limit=settings.DATA_UPLOAD_MAX_NUMBER_FIELDS
            )
        case TooManyFilesSent():
            reason = _("A request may hold at most {limit} files.").format(limit=settings.DATA_UPLOAD_MAX_NUMBER_FILES)
        case _:
            reason = _("It was too large, or its address was wrong. Nothing was changed.")
    if request.path.startswith("/api/"):
        return problem(request, 400, "bad_request", reason)
    # Without the request, whose host or query string may be the cause and would raise again.
    return HttpResponse(loader.render_to_string("400.html", {"reason": reason}), status=400)
