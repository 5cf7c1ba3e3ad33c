"""What a profile shows of the points that a player has taken."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from games.history.ratings.graph import Graph, draw
from games.history.reviews.shares import RECENT_GAMES, Progress, progress_of
from games.notices.story import RULES_TITLES
from games.players.models import Player


@dataclass(frozen=True)
class ProgressCard:
    title: str
    progress: Progress
    recent_games: int = RECENT_GAMES

    @property
    def graph(self) -> Graph | None:
        return draw(list(enumerate(self.progress.curve)), ceiling=100) if self.progress.games > 1 else None


def progress_cards(player: Player, viewer: Player | None) -> list[ProgressCard]:
    return [ProgressCard(_(RULES_TITLES[each.rules_name]), each) for each in progress_of(player, viewer)]
