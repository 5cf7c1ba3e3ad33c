"""What the replay says of a game's review."""

from collections.abc import Sequence
from typing import Any

from games.engine.notation import read_move
from games.engine.pieces import Move
from games.history.reviews.analysis import Verdict, account, biggest_misses
from games.history.reviews.models import Review

MISSES_SHOWN = 5


def review_context(review: Review | None, names: Sequence[str], number: int) -> dict[str, Any]:
    if review is None or review.moves is None:
        return {"is_review_pending": review is not None and review.due_at is not None}
    verdicts = review.verdicts
    return {
        "verdict": _verdict(review, number),
        "accounts": [(name, account(verdicts, seat)) for seat, name in enumerate(names)],
        "misses": [(names[miss.seat], miss) for miss in biggest_misses(verdicts, MISSES_SHOWN)],
    }


def best_move(review: Review | None, number: int) -> Move | None:
    """None unless it scores more than the move that was played."""
    verdict = review and _verdict(review, number)
    return read_move(verdict.best_move) if verdict and verdict.missed else None


def _verdict(review: Review, number: int) -> Verdict | None:
    return next((verdict for verdict in review.verdicts if verdict.number == number), None)
