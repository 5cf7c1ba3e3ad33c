"""Lets a club's page list its matches, of which the clubs' own code knows nothing."""

from typing import Any

from django import template
from django.db.models import Q

from games.views.access import viewer_of
from tournaments.matches import wording
from tournaments.matches.scorecard import scorecard
from tournaments.matches.visibility import visible_matches
from tournaments.models import Club, Membership

MOST_LISTED = 20

register = template.Library()


@register.inclusion_tag("matches/of_club.html", takes_context=True)
def matches_of(context: template.RequestContext, club: Club) -> dict[str, Any]:
    """The latest. A challenge that came to nothing is left out."""
    viewer = viewer_of(context.request)
    matches = visible_matches(viewer).filter(Q(home=club) | Q(away=club), refusal="").order_by("-pk")[:MOST_LISTED]
    own = Club.objects.filter(memberships__player=viewer, memberships__role=Membership.Role.ORGANISER, is_closed=False)
    return {
        "club": club,
        "matches": [(match, wording.score(scorecard(match).score) if match.tournament else "") for match in matches],
        "own_clubs": list(own.order_by("pk")) if viewer and not club.is_closed else [],
    }
