import pytest

from games.engine.card.rules import POINTS
from games.engine.sheet import Sheet, row_bonus
from tests.engine.positions import play, position


def sheet_after(*moves):
    sheet = Sheet()
    for sums in moves:
        sheet = sheet.scored(sums, POINTS)
    return sheet


def test_a_score_goes_in_the_first_free_box_and_equal_sums_share_one():
    sheet = sheet_after([12, 12], [10, 12], [])
    assert [row.boxes for row in sheet.rows] == [(1, None, 10), (None, None, 5)]
    assert sheet.total == 16


def test_only_a_full_row_earns_its_bonus():
    assert sheet_after([10], [11]).total == 1 + 3
    assert sheet_after([10], [11], [12]).total == 1 + 3 + 5 + 3


def test_the_bonus_grows_every_four_rows_up_to_six():
    assert [row_bonus(index) for index in range(20)] == [3] * 4 + [4] * 4 + [5] * 4 + [6] * 8
    assert sheet_after(*[[10, 11, 12]] * 5).total == 5 * 9 + 4 * 3 + 4


def test_a_cross_doubles_its_row_with_the_bonus():
    assert sheet_after([10, 11, 12]).scored([10], POINTS, crosses=1).total == 2 * 12 + 1


def test_a_zero_scores_a_line_again():
    drawing = """
           M N
        50 6 5
    """
    score = play(position(drawing), "0/1 O50 down").score
    assert (score.sums, score.points) == ([11], 3)


def test_four_twelves_earn_the_super_bonus_once():
    score = play(position(hands=("6/6 6/6", "1/1")), "6/6 M50 right, 6/6 M51 right").score
    assert (score.sums, score.super_bonus, score.points) == ([12] * 4, True, 20 + 6)


@pytest.mark.parametrize(("option", "points"), [("twelves", 9 + 3), ("twelves_or_run", 9 + 3 + 6)])
def test_a_run_earns_the_super_bonus_only_with_its_option(option, points):
    drawing = """
           M N
        50 4 5
    """
    score = play(position(drawing, super_bonus=option), "6/6 M51 right").score
    assert (score.sums, score.points) == ([10, 11, 12], points)
