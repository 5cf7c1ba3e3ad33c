"""A record or a revealed game, played through by the engine."""

from functools import lru_cache

from games.engine.replay import Replay, replay
from games.models import Game
from games.visibility import revealed_record

replayed = lru_cache(maxsize=16)(replay)
"""A reader asks for one record again at every step."""


def replay_of(game: Game) -> Replay:
    """Raises `Forbidden` until the game is revealed."""
    return replayed(revealed_record(game))
