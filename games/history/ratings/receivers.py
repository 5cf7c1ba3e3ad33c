"""Notes, in a result's own transaction, that it is news. All else is left to a worker."""

from collections.abc import Collection
from typing import Any

from django.dispatch import receiver

from games.history.ratings.models import Change
from games.hooks import game_decided, game_reopened, games_revealed
from games.lib.wakeups import wake
from games.models import Game


@receiver([game_decided, game_reopened])
def note_result(game: Game, **kwargs: Any) -> None:
    note_results([game.pk])


@receiver(games_revealed)
def note_results(game_ids: Collection[int], **kwargs: Any) -> None:
    _note([Change(game_id=pk) for pk in game_ids])


def note_tables(table_ids: Collection[int]) -> None:
    """For tables without a game, whose results a `TableSource` gives."""
    _note([Change(table_id=pk) for pk in table_ids])


def _note(changes: list[Change]) -> None:
    if changes:
        Change.objects.bulk_create(changes)
        wake("games.ratings.tasks.update_ratings")
