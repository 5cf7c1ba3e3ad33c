"""The JSON API under `/api/v1`."""

from games.api import games
from games.api.root import api

api.add_router("", games.router)

__all__ = ["api"]
