"""A game has a review for just as long as it is revealed."""

from typing import Any

from django.dispatch import receiver

from games.history.reviews.filing import take_back
from games.history.reviews.work import ask_for
from games.hooks import game_decided, game_reopened, games_revealed
from games.models import Game


@receiver(game_decided)
def review_decided(game: Game, **_rest: Any) -> None:
    if game.is_revealed:
        ask_for([game.pk])


@receiver(games_revealed)
def review_revealed(game_ids: list[int], **_rest: Any) -> None:
    ask_for(game_ids)


@receiver(game_reopened)
def drop_review(game: Game, **_rest: Any) -> None:
    take_back(game)
