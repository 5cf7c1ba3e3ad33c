"""What boards are worth to their clubs. Pure."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from tournaments.entrants import Outcome, Remark, Result

NOTHING, HALF, POINT = Fraction(0), Fraction(1, 2), Fraction(1)


class Score(NamedTuple):
    home: Fraction = NOTHING
    away: Fraction = NOTHING


class Board(NamedTuple):
    """Each club's player's result, whoever started."""

    home: Result
    away: Result

    @property
    def is_over(self) -> bool:
        return self.home.outcome is not Outcome.PENDING


@dataclass(frozen=True)
class Contest:
    """What one point is played for: a board, or in duplicate the two boards of one deal."""

    boards: range
    """Counted from 0."""
    score: Score | None = None
    """None until all of its boards are over. One board's result would tell the other what the cards hold."""
    margin: int | None = None
    """The home club's, where added margins decided."""


def contests(boards: Sequence[Board], is_duplicate: bool) -> list[Contest]:
    size = 2 if is_duplicate else 1
    return [_contest(range(first, first + size), boards[first : first + size]) for first in range(0, len(boards), size)]


def added_up(scored: Iterable[Contest]) -> Score:
    scores = [contest.score for contest in scored if contest.score]
    return Score(sum((each.home for each in scores), NOTHING), sum((each.away for each in scores), NOTHING))


def _contest(numbers: range, boards: Sequence[Board]) -> Contest:
    if not all(board.is_over for board in boards):
        return Contest(numbers)
    if len(boards) == 1:
        return Contest(numbers, Score(boards[0].home.points, boards[0].away.points))
    home_left = any(_has_left(board.home, board.away) for board in boards)
    away_left = any(_has_left(board.away, board.home) for board in boards)
    if home_left or away_left:
        return Contest(numbers, Score(Fraction(not home_left), Fraction(not away_left)))
    results = [result for board in boards for result in board]
    if any(result.remark is Remark.RULED or result.total is None for result in results):
        # A ruling gives places and no margin.
        lead = sum(board.home.points - board.away.points for board in boards)
        return Contest(numbers, _by_lead(lead) if any(result.points for result in results) else Score())
    margin = sum((board.home.total or 0) - (board.away.total or 0) for board in boards)
    return Contest(numbers, _by_lead(margin), margin)


def _has_left(own: Result, other: Result) -> bool:
    """Or never came. Nobody has left a game that a ruling, or their opponent's absence, made void."""
    is_void = own.remark in (Remark.RULED, Remark.OPPONENT_ABSENT) and other.outcome is Outcome.FORFEIT_LOSS
    return own.has_left or (own.outcome is Outcome.FORFEIT_LOSS and not is_void)


def _by_lead(lead: Fraction | int) -> Score:
    home = POINT if lead > 0 else HALF if lead == 0 else NOTHING
    return Score(home, POINT - home)
