"""Draws a tournament's podium, if it has one. `games/pages.css` styles it."""

from typing import Any

from django import template

from tournaments.models import Tournament
from tournaments.notices.parts import points_of
from tournaments.scores.podium import podium

register = template.Library()


@register.inclusion_tag("tournaments/parts/podium.html", name="podium")
def draw_podium(tournament: Tournament) -> dict[str, Any]:
    return {"steps": [(step, points_of(step.named[0])) for step in podium(tournament)]}
