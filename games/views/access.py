"""Who is asking."""

from django.http import HttpRequest

from games.players.models import Player


def viewer_of(request: HttpRequest) -> Player | None:
    return request.user if isinstance(request.user, Player) else None


def player_of(request: HttpRequest) -> Player:
    """For views behind `login_required`."""
    assert isinstance(request.user, Player)
    return request.user
