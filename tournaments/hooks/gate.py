"""Stands before every route whose path names a club (`slug`) or a tournament (`tournament_id`), so none can forget."""

from django.urls import ResolverMatch

from games.players.models import Player
from tournaments.visibility import find_club, find_tournament

_FOR_THE_INVITED = {"club", "join_club", "leave_club"}


def check_route(route: ResolverMatch, viewer: Player | None) -> None:
    named = route.kwargs
    if "key" in named:
        # The key from a mail says who is asking, so its view calls the finder itself.
        return
    if "slug" in named and "clubs/" in route.route:
        find_club(named["slug"], viewer, or_invited=route.view_name in _FOR_THE_INVITED)
    if "tournament_id" in named:
        find_tournament(named["tournament_id"], viewer)
