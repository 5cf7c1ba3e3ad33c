import pytest

from games.engine.card.rules import CardRules
from games.engine.guessing import likely_move
from games.engine.notation import move_in, read_move
from games.engine.notes import read_paper
from games.engine.position import SeatView

GRID = dict(read_move("1/1 M50 down, 1/2 N50 down"))
VIEW = SeatView(CardRules(), 0, 0, GRID, ((3, 5), (1, 1)), (), (), (), ())


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("3/5 M52 down", "3/5 M52 down"),
        ("3/6 M52 down", "3/5 M52 down"),
        ("3/5 M25 down", "3/5 M52 down"),
        ("3 on M52 down", "3/5 M52 down"),
        ("3/5 M52", None),
        ("4/6 A12 down", None),
    ],
)
def test_one_slip_is_mended_if_one_legal_move_stands_out(typed, meant):
    likely = likely_move(VIEW, move_in(typed), typed)
    assert (likely and set(likely)) == (meant and set(read_move(meant)))


def test_a_pasted_game_takes_free_words():
    notes = read_paper("Club night\n4 on H8, 2 on H9, 1 on H10\n2. 3 auf I8 und 1 auf I9", ()).notes
    assert [read_move(note.text) for note in notes] == [read_move("H8=4 H9=2 H10=1"), read_move("I8=3 I9=1")]
