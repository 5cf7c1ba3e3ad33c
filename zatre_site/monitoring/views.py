"""The status page and the Prometheus metrics, both for staff only."""

import math
from datetime import timedelta

from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.defaultfilters import filesizeformat, yesno
from django.urls import reverse
from django.utils import timezone
from django.utils.timesince import timesince
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
lazy from prometheus_client import CollectorRegistry, Gauge, generate_latest

from games.players.tokens import holder_of
from zatre_site.monitoring.status import Figure, figures

TEXT_FORMAT = "text/plain; version=0.0.4; charset=utf-8"


@never_cache
@require_safe
@login_required
def status_page(request: HttpRequest) -> HttpResponse:
    if not request.user.is_staff:
        raise PermissionDenied
    rows = [
        {
            "figure": figure,
            "shown": _shown(figure),
            "url": figure.admin_list and reverse(f"admin:{figure.admin_list}_changelist"),
        }
        for figure in figures(timezone.now())
    ]
    problems = [row for row in rows if isinstance(row["figure"], Figure) and row["figure"].is_problem]
    return render(request, "status/status.html", {"rows": rows, "problems": problems})


@never_cache
@require_safe
def metrics(request: HttpRequest) -> HttpResponse:
    """All but the disk's come from the database, so any one web process answers for the whole site."""
    scheme, _space, token = request.headers.get("Authorization", "").partition(" ")
    asker = holder_of(token.strip()) if scheme.lower() == "bearer" else request.user
    if asker is None or not asker.is_authenticated:
        refusal = "Send a staff player's API token as “Authorization: Bearer TOKEN”.\n"
        return HttpResponse(refusal, TEXT_FORMAT, status=401, headers={"WWW-Authenticate": "Bearer"})
    if not asker.is_staff:
        return HttpResponse("The metrics are for staff. See the command make_staff.\n", TEXT_FORMAT, status=403)
    registry, found = CollectorRegistry(), figures(timezone.now())
    problem = Gauge("zatre_problem", "1 where the status page shows a problem", ["figure"], registry=registry)
    for figure in found:
        Gauge(f"zatre_{figure.name}", figure.label, registry=registry).set(figure.value)
        if figure.is_watched:
            problem.labels(figure.name).set(figure.is_problem)
    return HttpResponse(generate_latest(registry), TEXT_FORMAT)


def _shown(figure: Figure) -> str:
    if isinstance(figure.value, bool):
        return str(yesno(figure.value))
    if figure.name.endswith("_bytes"):
        return filesizeformat(figure.value)
    if not figure.is_age:
        return f"{figure.value:,.0f}"
    if math.isinf(figure.value):
        return _("none has run yet")
    if not figure.value:
        return "–"
    if (seconds := int(figure.value)) < 120:
        return ngettext("{count} second", "{count} seconds", seconds).format(count=seconds)
    now = timezone.now()
    return timesince(now - timedelta(seconds=seconds), now)
