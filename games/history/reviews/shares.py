"""How much of the points that were open to them a player has taken, over time."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from django.db.models import Exists, F, OuterRef

from games.engine.rule_sets import NAMES
from games.history.reviews.models import Share
from games.players.models import Player
from games.visibility import visible_games

MOST_GAMES = 200
RECENT_GAMES = 5
"""One game says little, so each point of the curve is of this many."""


@dataclass(frozen=True)
class Progress:
    """In one rule set. The figures are whole percentages."""

    rules_name: str
    games: int
    overall: int
    curve: list[int]
    """After each game, oldest first."""
    since: datetime
    until: datetime


def progress_of(player: Player, viewer: Player | None) -> list[Progress]:
    """One query, for the latest of the player's games that the viewer may see."""
    is_visible = Exists(visible_games(viewer).filter(pk=OuterRef("game"), is_sealed=False))
    rows = Share.objects.filter(is_visible, player=player).annotate(rules_name=F("game__rules_name"))
    shares = list(rows.order_by("-ended_at", "-game_id")[:MOST_GAMES])[::-1]
    by_rules = {name: [share for share in shares if share.rules_name == name] for name in NAMES}
    return [_progress(name, own) for name, own in by_rules.items() if own]


def _progress(rules_name: str, shares: Sequence[Share]) -> Progress:
    curve = [_percent(shares[max(end - RECENT_GAMES, 0) : end]) for end in range(1, len(shares) + 1)]
    return Progress(rules_name, len(shares), _percent(shares), curve, shares[0].ended_at, shares[-1].ended_at)


def _percent(shares: Sequence[Share]) -> int:
    """Rounded down, so that 100 means that nothing was missed."""
    return 100 * sum(share.points for share in shares) // sum(share.best_points for share in shares)
