"""Where it can, each move also breaks a rule that comes later in the order."""

import pytest

from games.engine.refusals import IllegalMove
from tests.engine.positions import play, position

OPENING = position()
LATER = position("""
       M N
    50 6 4
    51 2 .
""")


@pytest.mark.parametrize(
    ("before", "typed", "code", "sentence"),
    [
        (LATER.stopped(), "M50=1", "game_over", "The game ended after move 0."),
        (LATER, "M50=4 A1=4 A2=4", "wrong_count", "A turn is one card, on two cells. Your move covers M50, A1, A2."),
        (OPENING, "4/4 A1 up", "wrong_count", "A round opens with two cards, on four cells. Your move covers A1, A0."),
        (LATER, "M50=4 N51=4", "split_card", "The halves of a card lie side by side, and M50 and N51 do not."),
        (LATER, "4/2 A1 up", "not_in_hand", "You hold no 2/4."),
        (OPENING, "6/6 A1 up, 6/6 B1 up", "not_in_hand", "You lay 6/6 more often than you hold it."),
        (LATER, "3/5 M99 down", "off_board", "There is no cell M100."),
        (OPENING, "3/5 A1 up, 6/6 A1 right", "off_board", "There is no cell A0."),
        (LATER, "6/6 N50 right", "occupied", "N50 already holds a 4."),
        (OPENING, "3/5 A1 down, 6/6 A1 right", "occupied", "Your move names A1 twice."),
        (OPENING, "3/5 A1 d, 6/6 C1 d", "centre", "The opening must cover M50, but yours covers A1, A2, C1, C2."),
        (
            LATER,
            "3/5 O51 down",
            "not_connected",
            "Nothing joins O51, O52 to the layout. New cells must touch it side by side.",
        ),
        (
            OPENING,
            "3/5 M50 down, 6/6 N52 down",
            "not_connected",
            "Nothing joins N52, N53 to the layout. New cells must touch it side by side.",
        ),
        (
            LATER,
            "3/5 O50 up",
            "over_twelve",
            "The line from M50 to O50 would be 6 + 4 + 3 = 13, which is more than 12.",
        ),
    ],
)
def test_a_refusal_gives_the_first_code_that_applies_and_names_the_fault(before, typed, code, sentence):
    with pytest.raises(IllegalMove) as refusal:
        play(before, typed)
    assert (refusal.value.code, str(refusal.value)) == (code, sentence)


def test_an_opening_off_the_centre_is_refused_before_its_sums():
    with pytest.raises(IllegalMove) as refusal:
        play(OPENING, "6/6 A1 right, 3/5 C1 right")
    assert refusal.value.code == "centre"


def test_a_sentence_is_translated_before_its_facts_go_in():
    with pytest.raises(IllegalMove) as refusal:
        play(LATER, "2/4 O50 up")
    assert refusal.value.worded({"You hold no {piece}.": "Du hast keine {piece}."}.get) == "Du hast keine 2/4."
