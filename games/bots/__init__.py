"""Automatic players. Pure: a seat's view and a source of chance in, a move out."""

from collections.abc import Callable
from random import Random

from games.bots import simple, strong
from games.engine.pieces import Move
from games.engine.position import SeatView

Bot = Callable[[SeatView, Random], Move]

BOTS: dict[str, Bot] = {"bot-easy": simple.easy, "bot-medium": simple.medium, "bot-strong": strong.choose}

STAND_IN = "bot-medium"
"""Finishes the seat of a player who has left."""
