"""Asks for reviews and computes them. Two workers do no harm: each claims a row with a lease."""

import logging
from collections.abc import Iterable
from datetime import datetime, timedelta
from functools import partial

from django.db.models import QuerySet
from django.utils import timezone

from games.history.reviews.analysis import Verdict, analyse
from games.history.reviews.filing import file_review
from games.history.reviews.models import Review
from games.lib.child_processes import Child
from games.lib.wakeups import wake
from games.models import Game
from games.visibility import revealed_record

logger = logging.getLogger(__name__)

TASK = "games.tasks.review_game"
LEASE = timedelta(minutes=5)
"""Doubles with each attempt, so it also spaces out the retries of a review that fails."""
MOST_ATTEMPTS = 8

REVIEWS_CHILD = Child()


def ask_for(game_ids: Iterable[int]) -> None:
    """For revealed games, in the transaction that reveals them. A ruling changes no move, so a review outlasts it."""
    if rows := [Review(game_id=game_id, due_at=timezone.now()) for game_id in game_ids]:
        Review.objects.bulk_create(rows, ignore_conflicts=True)
        wake(TASK)


def due(now: datetime) -> QuerySet[Review]:
    return Review.objects.filter(due_at__lte=now)


def review_next(now: datetime) -> bool:
    """Newest first, so that whoever has just finished does not wait for a backlog. False if none was due."""
    review = due(now).order_by("-due_at").first()
    if review is None:
        return False
    row, attempts = Review.objects.filter(pk=review.pk), review.attempts + 1
    retry_at = now + LEASE * 2**review.attempts if attempts < MOST_ATTEMPTS else None
    if row.filter(due_at=review.due_at).update(due_at=retry_at, attempts=attempts):
        _work_out(review)
    return True


def verdicts_now(game: Game) -> list[Verdict]:
    """For a revealed game whose reader cannot wait for the queue. Empty if the review fails."""
    review = Review.objects.filter(game=game).first()
    # A second attempt means that the first failed, and the queue alone goes on trying.
    if review and review.due_at and review.attempts <= 1:
        return _work_out(review)
    return review.verdicts if review else []


def _work_out(review: Review) -> list[Verdict]:
    """One that is due with its verdicts stored only has to be filed again."""
    try:
        verdicts = review.verdicts or REVIEWS_CHILD.compute(partial(analyse, revealed_record(review.game)))
        file_review(review, verdicts)
    except Exception:
        logger.exception("The review of game %s failed. The other reviews go on.", review.game_id)
        return []
    return verdicts
