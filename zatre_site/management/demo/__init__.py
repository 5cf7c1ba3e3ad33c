"""Sample players, games and events for `up --demo`. They are played through the same actions as real ones.

A part is a module with `create(cast)`. The site waits for them all before it starts, so a part plays few moves.
"""

from django.db import transaction

from games.players.accounts import owner_of
from zatre_site.management.demo import (
    all_at_once,
    club_match,
    finished_games,
    league,
    open_games,
    puzzles,
    solo_series,
    swiss,
)
from zatre_site.management.demo.cast import MORE_NAMES, NAMES, NEWCOMER_ADDRESS, PASSWORD, gather

__all__ = ["MORE_NAMES", "NAMES", "NEWCOMER_ADDRESS", "PARTS", "PASSWORD", "create", "exists"]

PARTS = (
    finished_games,
    puzzles,
    league,
    swiss,
    all_at_once,
    club_match,
    solo_series,
    open_games,  # Last, so that the mailbox opens on the newcomer's own games.
)


def exists() -> bool:
    return owner_of(NEWCOMER_ADDRESS) is not None


@transaction.atomic
def create() -> None:
    cast = gather()
    for part in PARTS:
        part.create(cast)
