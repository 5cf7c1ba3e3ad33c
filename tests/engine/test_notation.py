import pytest

from games.engine.cells import column_name, column_number
from games.engine.notation import LONGEST_MOVE, read_move, write_laid, write_move
from games.engine.refusals import Unreadable


@pytest.mark.parametrize(
    ("typed", "canonical"),
    [
        ("M50=6 N50=6", "M50=6 N50=6"),
        ("3/5 M50 down", "M50=3 M51=5"),
        ("3-5 m50 d", "M50=3 M51=5"),
        ("  3 / 5,  M50,  DOWN ", "M50=3 M51=5"),
        ("3/5 M50 up", "M50=3 M49=5"),
        ("3/5 M50 left", "M50=3 L50=5"),
        ("3/5 M50 right", "M50=3 N50=5"),
        ("3/5 M50 rechts", "M50=3 N50=5"),
        ("3/5 M50 HØYRE", "M50=3 N50=5"),
        ("3/5 M50 unten", "M50=3 M51=5"),
        ("3/5 M50 down, 6/6 N50 down", "M50=3 M51=5 N50=6 N51=6"),
        ("3/5 M50 down\r\n6/6 N50 down", "M50=3 M51=5 N50=6 N51=6"),
        ("½ M50 right", "M50=1 N50=2"),
        ("¼ M50 right", "M50=1 N50=4"),
        ("¾ M50 right", "M50=3 N50=4"),
        ("3\N{EN DASH}5 M50 down", "M50=3 M51=5"),
        ("\u200b3/5\u00a0M50\u00a0down\ufeff", "M50=3 M51=5"),
        ("h8:3 h9:4", "H8=3 H9=4"),
        ("H8 = 3, H9 = 4", "H8=3 H9=4"),
        ("1/2 A50 left", "A50=1 ZZ50=2"),
        ("1/2 Z50 right", "Z50=1 AA50=2"),
    ],
)
def test_each_typed_form_reads_as_its_canonical_one(typed, canonical):
    assert write_move(read_move(typed)) == canonical


@pytest.mark.parametrize("typed", ["3/5 M50", "Not 3/5 M50 down", "3/5 M50 down?", "3/5 below M50", "M50="])
def test_all_of_the_text_must_be_the_move(typed):
    with pytest.raises(Unreadable) as refusal:
        read_move(typed)
    assert refusal.value.code == "unreadable"
    assert str(refusal.value).startswith(f"“{typed}” is not a move.")


@pytest.mark.parametrize(("typed", "cause"), [(" ", "is empty"), ("a" * (LONGEST_MOVE + 1), "at most 400")])
def test_empty_and_endless_text_is_refused(typed, cause):
    with pytest.raises(Unreadable, match=cause):
        read_move(typed)


@pytest.mark.parametrize("typed", ["3/5 M50 down", "3/5 M50 up", "0/6 A50 left", "6/6 ZZ50 right", "H8=3"])
def test_a_piece_is_written_as_people_type_it(typed):
    assert write_laid(read_move(typed)) == typed


@pytest.mark.parametrize(("name", "number"), [("A", 0), ("M", 12), ("Z", 25), ("AA", 26), ("ZZ", -1), ("ZY", -2)])
def test_column_names(name, number):
    assert (column_number(name), column_name(number)) == (number, name)
