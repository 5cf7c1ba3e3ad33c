"""What every page's frame needs to know."""

from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest
from django.utils.functional import SimpleLazyObject
from django.utils.http import url_has_allowed_host_and_scheme

from games.players.admission import is_sign_up_open
from games.views.numbers import style_for


def site(request: HttpRequest) -> dict[str, object]:
    return {
        "has_trial_mailbox": settings.HAS_TRIAL_MAILBOX,
        "is_sign_up_open": is_sign_up_open(),
        "number_style": SimpleLazyObject(lambda: style_for(request, getattr(request, "user", None))),
        "page_before": SimpleLazyObject(lambda: _page_before(request)),
    }


def _page_before(request: HttpRequest) -> str:
    """Where the form stood. A page that answers a form may not open a second time."""
    referrer = request.headers.get("Referer", "")
    if not url_has_allowed_host_and_scheme(referrer, allowed_hosts={request.get_host()}):
        return "/"
    return urlsplit(referrer)._replace(scheme="", netloc="").geturl()
