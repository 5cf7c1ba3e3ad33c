import pytest

from games.engine.card.rules import CardRules
from games.engine.position import Aside, AsideKind
from tests.engine.positions import cards, play, play_out, position


def after_closing_the_square(hand, stack):
    """Every line is then full, so only a card with a zero fits."""
    drawing = """
           M N
        50 6 6
    """
    return play(position(drawing, hands=("6/6 0/1", hand), stacks=("0/2 0/3", stack)), "6/6 M51 right")


def test_the_mover_draws_from_their_own_stack():
    turn = after_closing_the_square("1/1 0/4", "2/2")
    assert turn.after.hands == (cards("0/1 0/2"), cards("1/1 0/4"))
    assert (turn.after.to_move, turn.asides) == (1, ())


def test_a_stuck_hand_goes_under_the_stack_until_a_card_fits():
    turn = after_closing_the_square("1/1 1/2 1/3", "2/2 2/3 2/4 0/5")
    assert (turn.after.hands[1], turn.after.stacks[1]) == (cards("0/5 1/1 1/2"), cards("1/3 2/2 2/3 2/4"))
    assert (turn.after.to_move, turn.asides) == (1, (Aside(AsideKind.EXCHANGED, 1),))


def test_with_no_card_that_fits_the_first_is_discarded_and_the_turn_passes():
    turn = after_closing_the_square("1/1 1/2 1/3", "2/2 2/3")
    assert (turn.after.hands[1], turn.after.stacks[1]) == (cards("1/2 1/3 2/2"), cards("2/3"))
    assert (turn.after.to_move, turn.asides) == (0, (Aside(AsideKind.DISCARDED, 1),))


@pytest.mark.parametrize("seats", [2, 3, 4])
def test_each_seat_opens_one_round_of_24_turns(seats):
    rules = CardRules()
    turns = play_out(rules.start(rules.deal("rounds", seats), seats))
    openings = [(turn.seat, len(turn.before.hands[turn.seat])) for turn in turns if not turn.before.grid]
    discards = sum(aside.kind is AsideKind.DISCARDED for turn in turns for aside in turn.asides)
    assert openings == [(seat, 4) for seat in range(seats)]
    assert len(turns) + discards == 24 * seats


def test_a_view_does_not_depend_on_hidden_cards():
    one = position(hands=("3/5", "1/1"), stacks=("2/2", "4/4"))
    other = position(hands=("3/5", "2/2"), stacks=("5/6", "0/1"))
    assert one.view(0) == other.view(0)
    assert one.view(1) != other.view(1)
