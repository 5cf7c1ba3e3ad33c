"""A player's page. It reads a fixed number of rows, however many games the player and the site have."""

from dataclasses import dataclass

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from games import hooks
from games.engine.rule_sets import NAMES
from games.history.ratings import graph, reading
from games.history.ratings.models import Rating
from games.history.ratings.skill import PROVISIONAL_GAMES
from games.lib.errors import NotFound
from games.lib.text import one_line
from games.notices.story import RULES_TITLES
from games.players.accounts import nobody_called
from games.players.models import Player
from games.views.access import viewer_of
from games.views.listing import rows
from games.views.search_engines import listed
from games.views.study.progress import progress_cards
from games.visibility import visible_games, visible_player

LATEST_GAMES = 10


@dataclass(frozen=True)
class Card:
    """What the page says of one rule set."""

    title: str
    rating: Rating
    points: list[reading.Point]

    @property
    def graph(self) -> graph.Graph | None:
        return graph.draw([(point.games, point.value) for point in self.points]) if len(self.points) > 1 else None


@require_safe
def player_page(request: HttpRequest, name: str) -> HttpResponse:
    viewer = viewer_of(request)
    player = visible_player(name, viewer)
    if player is None:
        if Player.objects.filter(kind=Player.Kind.DELETED, username=one_line(name)).exists():
            return render(request, "players/former.html", {"name": one_line(name)})
        raise NotFound("unknown_player", nobody_called(name))
    played = Rating.objects.filter(player=player, games__gt=0)
    ratings = sorted(played, key=lambda rating: NAMES.index(rating.rules_name))
    points = reading.histories(ratings)
    context = {
        "player": player,
        "affiliations": [each for source in hooks.profile_affiliations for each in source(player)],
        "cards": [Card(_(RULES_TITLES[rating.rules_name]), rating, points[rating.rules_name]) for rating in ratings],
        "provisional_games": PROVISIONAL_GAMES,
        "progress_cards": progress_cards(player, viewer),
        "rivalries": reading.rivalries(player, viewer),
        # Only games that have started: a waiting one would tell whose an invited address is.
        "rows": rows(reading.latest_games(player, visible_games(viewer), viewer, LATEST_GAMES), viewer),
    }
    if player.wants_indexing and viewer is None:
        # Their opponents have not agreed to be listed.
        return listed(
            render(request, "players/player.html", context | {"rivalries": [], "rows": [], "is_listed": True})
        )
    return render(request, "players/player.html", context)
