from fractions import Fraction

import pytest

from tournaments.entrants import Outcome, Remark, Result
from tournaments.matches.models import Match
from tournaments.matches.scoring import Board, added_up, contests
from tournaments.matches.wording import verdict

HALF = Fraction(1, 2)
RUNNING = Board(Result(Outcome.PENDING), Result(Outcome.PENDING))
VOID = Board(*[Result(Outcome.FORFEIT_LOSS, remark=Remark.RULED)] * 2)
NOBODY_CAME = Board(*[Result(Outcome.FORFEIT_LOSS)] * 2)
AWAY_ABSENT = Board(Result(Outcome.FORFEIT_WIN, Fraction(1)), Result(Outcome.FORFEIT_LOSS))


def played(home, away, remark=None):
    points = Fraction(1) if home > away else HALF if home == away else Fraction(0)
    return Board(
        Result(Outcome.PLAYED, points, total=home, remark=remark),
        Result(Outcome.PLAYED, 1 - points, total=away, remark=remark),
    )


def home_left(remark, home=90, away=10):
    return Board(Result(Outcome.PLAYED, total=home, remark=remark), Result(Outcome.PLAYED, Fraction(1), total=away))


def test_each_board_scores_for_itself():
    boards = [played(9, 8), played(5, 5), played(0, 99), AWAY_ABSENT, NOBODY_CAME, VOID, RUNNING]
    assert added_up(contests(boards, is_duplicate=False)) == (2 + HALF, 1 + HALF)


@pytest.mark.parametrize(
    ("pair", "score", "margin"),
    [
        ([played(101, 100), played(80, 100)], (0, 1), -19),
        ([played(120, 100), played(80, 100)], (HALF, HALF), 0),
        ([played(101, 100), played(101, 100)], (1, 0), 2),
        ([played(200, 0), RUNNING], None, None),
        ([home_left(Remark.RESIGNED), RUNNING], None, None),
        ([played(200, 0), home_left(Remark.RESIGNED)], (0, 1), None),
        ([played(200, 0), home_left(Remark.ON_TIME)], (0, 1), None),
        ([played(200, 0), home_left(Remark.DISQUALIFIED)], (0, 1), None),
        ([played(0, 200), AWAY_ABSENT], (1, 0), None),
        ([home_left(Remark.RESIGNED), AWAY_ABSENT], (0, 0), None),
        ([played(200, 0), NOBODY_CAME], (0, 0), None),
        ([played(200, 0), played(1, 2, Remark.RULED)], (HALF, HALF), None),
        ([played(2, 1), VOID], (1, 0), None),
        ([VOID, VOID], (0, 0), None),
    ],
)
def test_a_duplicate_pair_scores_once(pair, score, margin):
    (contest,) = contests(pair, is_duplicate=True)
    assert (contest.score, contest.margin) == (score, margin)


@pytest.mark.parametrize("is_duplicate", [False, True])
@pytest.mark.parametrize(("board", "words"), [(VOID, "no winner"), (NOBODY_CAME, "no winner"), (played(9, 9), "drawn")])
def test_a_match_without_a_point_is_no_draw(board, words, is_duplicate):
    assert words in verdict(Match(), added_up(contests([board, board], is_duplicate)))
