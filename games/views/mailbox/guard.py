"""The mailbox holds every login code and every hand, so only a browser on this very machine may open it."""

from collections.abc import Callable
from functools import wraps
from ipaddress import ip_address
from typing import Any

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.http.request import split_domain_port
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from games.lib.errors import Forbidden

View = Callable[..., HttpResponse]

OWN_HOSTS = ("localhost", "127.0.0.1", "[::1]")
PROXY_HEADERS = ("forwarded", "x-forwarded-", "x-real-ip", "via")


def only_on_this_machine(view: View) -> View:
    @wraps(view)
    @never_cache
    def guarded(request: HttpRequest, **arguments: Any) -> HttpResponse:
        if not settings.HAS_TRIAL_MAILBOX:
            raise Http404
        if not _is_direct(request):
            raise Forbidden("not_local", _("The trial mailbox opens only on the machine that runs the site."))
        return view(request, **arguments)

    return guarded


def _is_direct(request: HttpRequest) -> bool:
    host, _port = split_domain_port(request.get_host())
    is_forwarded = any(name.lower().startswith(PROXY_HEADERS) for name in request.headers)
    return host in OWN_HOSTS and not is_forwarded and _is_loopback(request.META.get("REMOTE_ADDR", ""))


def _is_loopback(peer: str) -> bool:
    try:
        return ip_address(peer).is_loopback
    except ValueError:
        return False
