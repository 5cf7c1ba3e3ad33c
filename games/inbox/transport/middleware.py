"""Notices a reply that the webhook could not take, wherever on its way the request failed."""

import logging
from collections.abc import Callable

from django.db import Error
from django.http import HttpRequest, HttpResponse

from games.clocks.outages.deferrals import note_deferral, save_deferrals

logger = logging.getLogger(__name__)

View = Callable[[HttpRequest], HttpResponse]

WEBHOOK_PATH = "/mail/inbound"


def deferred_replies(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        if not request.path_info.startswith(WEBHOOK_PATH):
            return get_response(request)
        # This may be the second try of a reply, which a worker must not find late.
        _save_if_possible()
        response = get_response(request)
        if response.status_code >= 500:
            note_deferral()
            _save_if_possible()
        return response

    return middleware


def _save_if_possible() -> None:
    try:
        save_deferrals()
    except Error as error:
        logger.warning("Could not yet record that a reply was deferred: %s", error)
