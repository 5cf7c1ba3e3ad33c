import pytest

from games.engine.board.rules import BoardRules
from games.engine.drawing import draw_layout, picture
from games.engine.position import Aside, AsideKind
from games.engine.refusals import IllegalMove
from tests.engine.positions import cards, on_board, play

OPENED = """
      H I
    7 3 .
    8 4 6
"""


def test_the_board_has_its_cells():
    drawn = draw_layout(picture(BoardRules(), ()))
    assert [drawn.count(mark) for mark in "o+."] == [32, 1, 160]
    assert " 1              .  .  o     o  .  .\n" in drawn


def test_a_scoring_tile_on_a_light_cell_doubles_the_first_row_without_a_cross():
    sheet = play(on_board(OPENED, ("6 1", "")), "I7=6 H9=1").score.sheet
    assert (sheet.crosses, sheet.total) == (1, 8)


def test_the_second_tile_may_complete_the_line_that_a_light_cell_needs():
    score = play(on_board(OPENED, ("1 3", "")), "I7=1 I6=3").score
    assert (score.sums, score.sheet.crosses) == ([10], 1)


def test_the_centre_earns_no_cross():
    score = play(on_board(hands=("6 6 1", "")), "H8=6 I8=6 H9=1").score
    assert (score.points, score.sheet.crosses) == (4, 0)


@pytest.mark.parametrize(("held", "hand", "left"), [("", "1 2", 2), ("5", "5 1", 3), ("1 1", "1 1", 4)])
def test_a_player_draws_up_to_two(held, hand, left):
    after = play(on_board(OPENED, ("1 1", held), bag="1 2 3 4"), "H9=1 H10=1").after
    assert (after.to_move, after.hands[1], after.rules.bag_size(after)) == (1, cards(hand), left)


def test_on_a_blocked_board_everyone_draws_and_passes_until_the_bag_is_empty():
    turn = play(on_board("H I\n8 6 6\n9 6 .", ("6", ""), bag="5 4 3 2 1"), "I9=6")
    assert turn.asides == tuple(Aside(AsideKind.PASSED, seat) for seat in (1, 0, 1))
    assert (turn.after.is_over, turn.after.hands) == (True, (cards("3 2"), cards("5 4 1")))
    assert turn.after.totals == [8 * 2, 0]


def test_who_can_lay_nothing_draws_one_more_and_passes():
    turn = play(on_board("H I\n8 6 6\n9 6 .", ("5", "4 4", "1"), bag="3 1 2"), "I9=5")
    assert turn.asides == (Aside(AsideKind.PASSED, 1),)
    assert (turn.after.to_move, turn.after.hands) == (2, ((), cards("4 4 3"), cards("1 1")))


@pytest.mark.parametrize(("bag", "is_over"), [("1", True), ("1 1", False)])
def test_the_game_ends_when_the_bag_cannot_fill_a_hand(bag, is_over):
    after = play(on_board(OPENED, ("1 1", ""), bag), "H9=1 H10=1").after
    assert after.is_over == is_over


@pytest.mark.parametrize(
    ("drawing", "hand", "typed", "code"),
    [
        (OPENED, "3 5", "A1=6 H8=6 C3=6", "wrong_count"),
        (OPENED, "3 5", "A1=6 H8=3", "not_in_hand"),
        (OPENED, "3 5", "H8=3 A1=5", "off_board"),
        (OPENED, "3 5", "C5=3 H8=5", "occupied"),
        ("", "3 5 6", "C5=3 E8=5 F8=6", "centre"),
        (OPENED, "3 5", "J8=3 C5=5", "not_connected"),
        (OPENED, "3 5", "I7=3 J8=5", "over_twelve"),
        (OPENED, "3 5", "I7=3", "light_field"),
        (OPENED, "3 5", "H9=3", "wrong_count"),
        ("", "3 5 6", "H8=3 H9=5", "wrong_count"),
    ],
)
def test_the_first_refusal_that_applies_is_given_and_speaks_of_no_card(drawing, hand, typed, code):
    with pytest.raises(IllegalMove) as refused:
        play(on_board(drawing, (hand, "")), typed)
    assert refused.value.code == code
    assert "card" not in str(refused.value)
