"""Every form acts once. A double tap or a reload gets the answer that the first request got.

Django masks the CSRF token anew for each page that it renders. So the same token with the same data is the same form,
sent again, and no template or view has to do anything. A program that sends the token as a header, or as its cookie
holds it, is left alone.
"""

import hashlib
import json
import logging
from base64 import b64decode, b64encode
from collections.abc import Callable
from dataclasses import asdict, dataclass
from datetime import timedelta
from http import HTTPStatus
from http.cookies import SimpleCookie
from typing import Any, Self

from django.conf import settings
from django.db import Error
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _

from games.lib.limits.submissions import LONGEST_LIFE, Sending, StillAtWork
from games.players.middleware import Handler

logger = logging.getLogger(__name__)

MASKED_TOKEN_LENGTH = 64
REDIRECT_LIFE = timedelta(hours=1)
PAGE_LIFE = LONGEST_LIFE
"""A page that answers a form stays in its tab, and a reload sends the form again."""
FIRST, REPEATED = "zatre.first_sending", "zatre.repeated_answer"


@dataclass(frozen=True)
class Answer:
    status: int
    headers: dict[str, str]
    cookies: list[str]
    body: str
    sessions: list[str]
    """The browser's session before the request and after it. Whoever comes after a logout gets no copy."""

    @classmethod
    def of(cls, request: HttpRequest, response: HttpResponse) -> Self:
        changed = response.cookies.get(settings.SESSION_COOKIE_NAME)
        return cls(
            response.status_code,
            dict(response.headers),
            [cookie.OutputString() for cookie in response.cookies.values()],
            b64encode(response.content).decode(),
            [_session_of(request), changed.value if changed else _session_of(request)],
        )

    def response(self) -> HttpResponse:
        if "Location" in self.headers:
            return HttpResponseRedirect(self.headers["Location"], status=self.status, headers=self.headers)
        return HttpResponse(b64decode(self.body), status=self.status, headers=self.headers)


class RepeatMiddleware(MiddlewareMixin):
    """Stands behind the CSRF check, so that no other site can have a browser fetch an answer and its cookies."""

    def process_view(
        self, request: HttpRequest, view: Callable[..., Any], args: Any, kwargs: dict[str, Any]
    ) -> HttpResponse | None:
        if request.method != "POST" or getattr(view, "csrf_exempt", False):
            return None
        token = request.POST.get("csrfmiddlewaretoken", "")
        if len(token) != MASKED_TOKEN_LENGTH:
            return None
        sending = Sending(token, _digest(request))
        try:
            kept = sending.claim()
        except StillAtWork:
            reason = _("You have sent this already, and we are still working on it. Reload this page in a minute.")
            return render(request, "errors/refused.html", {"reason": reason}, status=HTTPStatus.CONFLICT)
        if kept is None:
            request.META[FIRST] = sending
            return None
        answer = Answer(**json.loads(kept))
        if _session_of(request) not in answer.sessions:
            return None
        request.META[REPEATED] = answer
        return answer.response()


def keep_answers(get_response: Handler) -> Handler:
    """Stands in front of all that sets cookies. A browser that sends a form again drops the first answer's."""

    def respond(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if answer := request.META.pop(REPEATED, None):
            for cookie in answer.cookies:
                response.cookies.update(SimpleCookie(cookie))
        elif sending := request.META.pop(FIRST, None):
            try:
                _settle(sending, request, response)
            except Error as error:
                # The form has acted, and its sender should hear so.
                logger.warning("Could not keep the answer to a form: %s", error)
        return response

    return respond


def _settle(sending: Sending, request: HttpRequest, response: HttpResponse) -> None:
    """What was refused may be tried again as it is."""
    if response.streaming or response.status_code >= HTTPStatus.BAD_REQUEST:
        sending.release()
    else:
        life = REDIRECT_LIFE if response.has_header("Location") else PAGE_LIFE
        sending.keep(json.dumps(asdict(Answer.of(request, response))).encode(), life)


def _digest(request: HttpRequest) -> str:
    """Not of the raw body, because each upload has another boundary."""
    files = []
    for name, uploads in request.FILES.lists():
        for upload in uploads:
            content = hashlib.sha256()
            for chunk in upload.chunks():
                content.update(chunk)
            upload.seek(0)
            files.append((name, upload.name, content.hexdigest()))
    sent = [request.get_full_path(), sorted(request.POST.lists()), files]
    return hashlib.sha256(json.dumps(sent).encode()).hexdigest()


def _session_of(request: HttpRequest) -> str:
    return request.COOKIES.get(settings.SESSION_COOKIE_NAME, "")
