"""Makes sense of what a reverse proxy says, or leaves unsaid, before anything acts on it."""

from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponse

View = Callable[[HttpRequest], HttpResponse]


def behind_proxy(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        meta = request.META
        if settings.SECURE_SSL_REDIRECT:
            # Redirect only where the proxy reports plain HTTP. One that reports nothing would be sent round for ever.
            meta.setdefault("HTTP_X_FORWARDED_PROTO", "https")
        if meta.get("HTTP_X_FORWARDED_FOR", "").count(",") + 1 < settings.ALLAUTH_TRUSTED_PROXY_COUNT:
            # The request has not passed all our proxies, so only the connection's own address can be believed.
            meta.pop("HTTP_X_FORWARDED_FOR", None)
        if request.path_info == "/healthz":
            # A load balancer asks each machine by its own address.
            meta["HTTP_HOST"] = "localhost"
        return get_response(request)

    return middleware
