"""The title and description that a messenger shows for a shared link, in Open Graph's terms.

A page says what it is about in the block `preview`. Only a visitor is told, as a messenger is one. Some browsers take
the preview from the open page, so whoever is logged in gets the site's own, and can pass on nothing private by it.
"""

from typing import Any

from django import template
from django.conf import settings
from django.templatetags.static import static
from django.utils.text import Truncator
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from games.lib.site import site_name
from games.lib.text import one_line
from games.models import Game
from games.notices.story import rules_title
from games.players.models import Player
from games.visibility import Sight

register = template.Library()

LONGEST_DESCRIPTION = 200
_STAGES = {
    "waiting": gettext_noop("Not yet started"),
    "playing": gettext_noop("Under way"),
    "finished": gettext_noop("Finished"),
    "cancelled": gettext_noop("Cancelled"),
}


@register.filter
def stage(status: str) -> str:
    """Of a game or an event."""
    return _(_STAGES[status])


@register.inclusion_tag("parts/preview.html", takes_context=True)
def link_preview(context: template.Context, title: object = "", *facts: object) -> dict[str, Any]:
    """A page under a secret key has none, so that nothing invites sharing it."""
    request = context.get("request")
    route = getattr(request, "resolver_match", None)
    if route is None or "key" in route.kwargs:
        return {}
    if isinstance(getattr(request, "user", None), Player):
        title, facts = "", ()
    description = " · ".join(one_line(str(fact)) for fact in facts if fact)
    usual = _("Play Zatre, the crossword of numbers, at your own pace: by e-mail or on the site.")
    return {
        "title": title or site_name(),
        "description": Truncator(description or usual).chars(LONGEST_DESCRIPTION),
        "image": settings.SITE_URL + static("games/preview.png"),
    }


@register.inclusion_tag("parts/preview.html", takes_context=True)
def game_preview(context: template.Context, seen: Sight) -> dict[str, Any]:
    if seen.status == Game.Status.CANCELLED:
        return link_preview(context)
    names = " – ".join(seat.label for seat in seen.seats)
    if seen.status == Game.Status.WAITING:
        return link_preview(context, names, rules_title(seen.rules), _("Waiting for players"))
    totals = " – ".join(str(seat.sheet.total) for seat in seen.seats)
    event = seen.occasion and seen.occasion["name"]
    return link_preview(context, names, totals, stage(seen.status), rules_title(seen.rules), event)
