"""A club's members by rating, and the clubs on a player's page."""

from django.db.models import QuerySet
from django.db.models.functions import Lower
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from games.engine.rule_sets import NAMES
from games.history.ratings.ranking import ranked
from games.history.ratings.reading import rated
from games.history.ratings.skill import PROVISIONAL_GAMES
from games.notices.story import RULES_TITLES
from games.players.models import Player
from tournaments.clubs.actions import find_club
from tournaments.models import MEMBERS, Club
from tournaments.visibility import public_clubs

MOST_CLUBS_SHOWN = 20


@require_safe
def leaderboard(request: HttpRequest, slug: str) -> HttpResponse:
    club = find_club(slug)
    boards = []
    for name in NAMES:
        ratings = rated(name).filter(player__in=club.players(*MEMBERS))
        boards.append((f"board-{name}", _(RULES_TITLES[name]), ranked(ratings)))
    context = {"club": club, "boards": boards, "provisional_games": PROVISIONAL_GAMES}
    return render(request, "tournaments/clubs/leaderboard.html", context)


def clubs_of(player: Player) -> QuerySet[Club]:
    """Only public ones, so that a player's page says the same to everyone."""
    clubs = Club.objects.filter(public_clubs(), memberships__player=player, memberships__role__in=MEMBERS)
    return clubs.order_by(Lower("name"), "pk")[:MOST_CLUBS_SHOWN]
