"""Leads from a revealed game to the viewer's puzzles in it."""

from typing import Any

from django import template

from games.history.reviews.puzzles import puzzles_of
from games.players.models import Player

register = template.Library()


@register.inclusion_tag("games/study/puzzle_link.html")
def puzzle_link(game_id: int, user: object) -> dict[str, Any]:
    own = list(puzzles_of(user).filter(game=game_id)) if isinstance(user, Player) else []
    waiting = [puzzle for puzzle in own if puzzle.is_open]
    return {"puzzle": next(iter(waiting or own), None), "count": len(waiting)}
