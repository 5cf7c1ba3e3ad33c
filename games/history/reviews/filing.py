"""Stores a review together with what follows from it for each player: their share and their puzzles."""

from collections.abc import Sequence
from dataclasses import astuple

from django.db import transaction

from games.history.reviews.analysis import Verdict, biggest_misses
from games.history.reviews.models import Puzzle, Review, Share
from games.lib.locks import lock_in_order
from games.models import Game, Seat
from games.players.models import Player

PUZZLES_PER_GAME = 3


@transaction.atomic
def file_review(review: Review, verdicts: Sequence[Verdict]) -> None:
    """Locks the players and the game, so that neither a deletion nor a reopening leaves a row behind."""
    seats = Seat.objects.filter(game=review.game_id)
    people = Player.objects.filter(pk__in=seats.values("player")).exclude(kind=Player.Kind.BOT)
    lock_in_order(people, Game.objects.filter(pk=review.game_id))
    # If the game was reopened meanwhile, the row is gone.
    if not Review.objects.filter(pk=review.pk).update(due_at=None, moves=[astuple(each) for each in verdicts]):
        return
    shares, puzzles = [], []
    for seat in seats.select_related("player", "game"):
        own = [verdict for verdict in verdicts if verdict.seat == seat.number and not verdict.is_by_stand_in]
        if seat.player is None or seat.player.is_former or not any(verdict.best_points for verdict in own):
            continue
        shares.append(_share(seat, own))
        if not seat.player.is_bot:
            puzzles += [_puzzle(seat, miss) for miss in biggest_misses(own, PUZZLES_PER_GAME)]
    Share.objects.bulk_create(shares, ignore_conflicts=True)
    Puzzle.objects.bulk_create(puzzles, ignore_conflicts=True)


def take_back(game: Game) -> None:
    """Under the game's lock."""
    for model in (Review, Share, Puzzle):
        model.objects.filter(game=game).delete()


def _share(seat: Seat, own: Sequence[Verdict]) -> Share:
    assert seat.game.ended_at is not None
    return Share(
        game=seat.game,
        player=seat.player,
        ended_at=seat.game.ended_at,
        points=sum(verdict.points for verdict in own),
        best_points=sum(verdict.best_points for verdict in own),
    )


def _puzzle(seat: Seat, miss: Verdict) -> Puzzle:
    return Puzzle(
        game=seat.game,
        player=seat.player,
        number=miss.number,
        points=miss.points,
        best_points=miss.best_points,
        best_move=miss.best_move,
    )
