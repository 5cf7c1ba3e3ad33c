"""The bots that do not look ahead."""

from random import Random

from games.engine.pieces import Move
from games.engine.position import SeatView

GLANCES = 8


def easy(view: SeatView, chance: Random) -> Move:
    """Glances at a few moves and takes the best of those, as a beginner does."""
    moves = list(view.legal_moves())
    return max(chance.sample(moves, min(GLANCES, len(moves))), key=lambda move: view.score(move).points)


def medium(view: SeatView, chance: Random) -> Move:
    """Takes the best immediate score."""
    moves = list(view.legal_moves())
    chance.shuffle(moves)
    return max(moves, key=lambda move: view.score(move).points)
