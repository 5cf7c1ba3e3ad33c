"""Ratings in order. Equal ones share a rank, and provisional ones come last, so that one lucky game leads no list."""

from dataclasses import dataclass

from django.db.models import Case, Count, Q, QuerySet, When, Window
from django.db.models.functions import Rank

from games.history.ratings.models import Rating
from games.history.ratings.skill import PROVISIONAL_GAMES
from games.players.models import Player

_TIER = Case(When(rated_games__lt=PROVISIONAL_GAMES, then=1), default=0)


@dataclass(frozen=True)
class Place:
    rank: int
    listed_above: int


def ranked(ratings: QuerySet[Rating]) -> QuerySet[Rating]:
    """Best first, each with its `rank` among these."""
    with_rank = ratings.annotate(rank=Window(Rank(), order_by=[_TIER.asc(), "-value"]))
    return with_rank.select_related("player").order_by("rank", "player__handle_key")


def place_of(player: Player, ratings: QuerySet[Rating]) -> Place | None:
    own = ratings.filter(player=player).first()
    if own is None:
        return None
    tier = int(own.is_provisional)
    counts = ratings.alias(tier=_TIER).aggregate(
        better=Count("pk", filter=Q(tier__lt=tier) | Q(tier=tier, value__gt=own.value)),
        level=Count("pk", filter=Q(tier=tier, value=own.value, player__handle_key__lt=player.handle_key)),
    )
    return Place(1 + counts["better"], counts["better"] + counts["level"])
