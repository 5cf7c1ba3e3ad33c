"""The admin. No form edits a row: staff read, and take a few named actions, so nothing here can corrupt a game."""

from zatre_site.admin import games, leagues, mail, players, tournaments  # noqa: F401
from zatre_site.admin.base import site

__all__ = ["site"]
