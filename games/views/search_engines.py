"""What search engines are told. No page may be listed unless its view says so, since most of them name people."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

HEADER = "X-Robots-Tag"
UNLISTED = "noindex"
# Players' pages are left open. Their address is a name, and an engine that may not fetch one never reads `noindex`,
# but lists the bare address once anyone links to it.
NOT_TO_FETCH = "games archive clubs tournaments leagues matches ranking api admin play login unsubscribe calendar"


def listed(page: HttpResponse) -> HttpResponse:
    page[HEADER] = "all"
    return page


@require_safe
def robots(request: HttpRequest) -> HttpResponse:
    lines = ["User-agent: *", *(f"Disallow: /{folder}/" for folder in NOT_TO_FETCH.split())]
    return HttpResponse("\n".join(lines) + "\n", content_type="text/plain; charset=utf-8")
