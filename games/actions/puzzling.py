"""Working on a puzzle. Each step is an update of its player's own row, so none needs a lock."""

from django.db.models import QuerySet
from django.utils import timezone

from games.engine.notation import write_move
from games.engine.pieces import Move
from games.engine.position import Score
from games.history.reviews.models import Puzzle
from games.history.reviews.puzzles import MOST_HINTS, Problem
from games.lib.errors import refusals_worded


def attempt(problem: Problem, move: Move) -> tuple[Score, bool]:
    """What the move scores, and whether that solves the puzzle. Raises `Refused` for an illegal one."""
    with refusals_worded():
        score = problem.view.score(move)
    is_solved = score.points >= problem.puzzle.best_points
    if is_solved:
        Puzzle.objects.filter(pk=problem.puzzle.pk).update(found_move=write_move(move))
        _while_open(problem).update(state=Puzzle.State.SOLVED, closed_at=timezone.now())
    return score, is_solved


def take_hint(problem: Problem) -> None:
    _while_open(problem).update(hints=min(problem.puzzle.hints + 1, MOST_HINTS))


def give_up(problem: Problem) -> None:
    _while_open(problem).update(state=Puzzle.State.SHOWN, closed_at=timezone.now())


def _while_open(problem: Problem) -> QuerySet[Puzzle]:
    return Puzzle.objects.filter(pk=problem.puzzle.pk, state=Puzzle.State.OPEN)
