"""Draws a miniature table. `games/pages.css` styles it."""

from collections.abc import Mapping
from typing import Any

from django import template

from games.engine.miniature import Miniature

register = template.Library()

_HAS_FACES = "zatre.has_faces"
_TWO, _MIDDLE = "M7.4 2.6h0M2.6 7.4h0", "M5 5h0"
_FOUR = f"{_TWO}M2.6 2.6h0M7.4 7.4h0"
PIPS = ("", _MIDDLE, _TWO, _TWO + _MIDDLE, _FOUR, _FOUR + _MIDDLE, f"{_FOUR}M2.6 5h0M7.4 5h0")


@register.filter
def of_game(miniatures: Mapping[int, Miniature] | None, game_id: int) -> Miniature | None:
    return miniatures.get(game_id) if miniatures else None


@register.inclusion_tag("games/miniature.html", takes_context=True)
def miniature(context: template.RequestContext, table: Miniature | None) -> dict[str, Any]:
    """Without a table, the back of a card. A page's first miniature brings the seven faces that all of them use."""
    faces = () if context.request.META.get(_HAS_FACES) else list(enumerate(PIPS))
    context.request.META[_HAS_FACES] = True
    return {"table": table, "faces": faces, "number_style": context.get("number_style")}
