"""What is going on, for the front page. It looks only at the newest games, so its cost does not grow with the site."""

from django.db.models import QuerySet

from games import hooks
from games.models import Game
from games.players.models import Player
from games.views.listing import NEWEST_FIRST, Row, rows
from games.visibility import visible_games

MOST_TABLES = 4
NEWEST_GAMES = 500
FEWEST_MOVES = 2


def going_on(viewer: Player | None) -> dict[str, object]:
    """For `games/going_on.html`."""
    sections = [section for source in hooks.front_sections if (section := source(viewer))]
    return {"tables": _tables(viewer), "going_on": sections}


def _tables(viewer: Player | None) -> list[Row]:
    """Other people's games that have something to look at: those moved in last, and then those that ended last."""
    games = visible_games(viewer).filter(is_sealed=False, turn__gt=FEWEST_MOVES)
    if viewer:
        games = games.exclude(seats__player=viewer)
    running = games.filter(pk__in=_newest(Game.Status.PLAYING)).order_by("-turn_started_at", "-id")
    found = rows(running[:MOST_TABLES], viewer)
    finished = games.filter(pk__in=_newest(Game.Status.FINISHED)).order_by(*NEWEST_FIRST)
    return found + rows(finished[: MOST_TABLES - len(found)], viewer)


def _newest(status: str) -> QuerySet[Game, int]:
    """In the order of the index `game_archive`."""
    return Game.objects.filter(status=status).order_by(*NEWEST_FIRST).values_list("pk", flat=True)[:NEWEST_GAMES]
