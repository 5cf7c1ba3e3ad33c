"""What pages and tournaments ask of the ratings. Each answer reads a bounded number of rows from an index."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime

from django.db.models import Exists, F, OuterRef, Q, QuerySet

from games.history.ratings.counting import EVERYONE
from games.history.ratings.models import Appearance, Change, Rating, Result, Rivalry
from games.history.ratings.skill import shown
from games.models import Game, Seat
from games.players.models import Player

MOST_POINTS = 60
MOST_RIVALS = 10
LATEST_CHANGES = 200


@dataclass(frozen=True)
class Point:
    games: int
    at: datetime
    value: int


def rated(rules_name: str) -> QuerySet[Rating]:
    return Rating.objects.filter(rules_name=rules_name, rated_games__gt=0)


def ratings_of(player_ids: Iterable[int], rules_name: str) -> dict[int, Rating]:
    """By player, for those who have one."""
    return {rating.player_id: rating for rating in rated(rules_name).filter(player__in=list(player_ids))}


def rating_around(game: Game, player: Player) -> tuple[int | None, int] | None:
    """Before and after a game, once it is rated. Before a player's first there was none."""
    after = Result.objects.filter(game=game, player=player, is_rated=True, rated_games__gt=0).first()
    if after is None:
        return None
    earlier = Result.objects.filter(player=player, rules_name=after.rules_name, rated_games=after.rated_games - 1)
    before = earlier.filter(rated_games__gt=0).first()
    return shown(before.mean) if before else None, shown(after.mean)


def histories(ratings: Sequence[Rating]) -> dict[str, list[Point]]:
    """For one player's ratings, by rule set: after the first game, the last, and games evenly spread between."""
    wanted = [
        Result.objects.filter(player=rating.player_id, rules_name=rating.rules_name, rated_games__in=games)
        for rating in ratings
        if (games := _spread(rating.rated_games))
    ]
    points: dict[str, list[Point]] = {rating.rules_name: [] for rating in ratings}
    if wanted:
        first, *others = (results.values_list("rated_games", "ended_at", "mean", "rules_name") for results in wanted)
        for games_played, at, mean, rules_name in sorted(first.union(*others, all=True) if others else first):
            points[rules_name].append(Point(games_played, at, shown(mean)))
    return points


def rivalries(player: Player, viewer: Player | None) -> list[Rivalry]:
    """With the viewer, and then with the most frequent opponents."""
    met = Rivalry.objects.filter(player=player, games__gt=0).select_related("opponent")
    with_viewer = list(met.filter(opponent=viewer)) if viewer else []
    frequent = [
        rivalry for rivalry in met.order_by("-games", "opponent_id")[:MOST_RIVALS] if rivalry not in with_viewer
    ]
    return (with_viewer + frequent)[:MOST_RIVALS]


def latest_games(player: Player, visible: QuerySet[Game], viewer: Player | None, most: int) -> QuerySet[Game]:
    """Of the games that are `visible` to the viewer, the player's running ones and then the last that ended."""
    own = visible.filter(Exists(Seat.objects.filter(game=OuterRef("pk"), player=player)))
    running = own.filter(status=Game.Status.PLAYING).order_by("-id").values_list("pk", flat=True)[:most]
    # A game that has only just ended has no appearance yet.
    recent = Q(pk__in=Change.objects.order_by("-pk").values("game")[:LATEST_CHANGES])
    for viewer_id in [EVERYONE, viewer.pk] if viewer else [EVERYONE]:
        appearances = Appearance.objects.filter(player=player, viewer_id=viewer_id)
        recent |= Q(pk__in=appearances.order_by("-ended_at", "-game_id").values("game")[:most])
    ended = sorted(own.filter(recent).exclude(ended_at=None).values_list("ended_at", "pk"), reverse=True)[:most]
    chosen = [*running, *(pk for _ended_at, pk in ended)]
    return Game.objects.filter(pk__in=chosen).order_by(F("ended_at").desc(nulls_first=True), "-id")


def _spread(games: int) -> set[int]:
    """Up to `MOST_POINTS` of the numbers from 1 to `games`."""
    return {1 + (games - 1) * step // (MOST_POINTS - 1) for step in range(MOST_POINTS)} if games else set()
