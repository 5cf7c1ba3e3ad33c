import pytest

from games.engine.outcome import Event, EventKind, is_deserted, leavers, places


@pytest.mark.parametrize(
    ("totals", "left", "expected"),
    [
        ([10, 30, 20], [], [3, 1, 2]),
        ([30, 30, 20, 20], [], [1, 1, 3, 3]),
        ([99, 0], [0], [2, 1]),
        ([50, 90, 0, 10], [1, 0], [3, 4, 2, 1]),
    ],
)
def test_equal_totals_share_a_place_and_the_first_to_leave_is_last(totals, left, expected):
    assert places(totals, left) == expected


def test_a_takeover_is_no_leaving():
    events = [Event(EventKind.TIMED_OUT, 2, 3), Event(EventKind.TAKEN_OVER, 1, 3), Event(EventKind.RESIGNED, 0, 9)]
    assert leavers(events) == [2, 0]


@pytest.mark.parametrize(
    ("players", "left", "expected"),
    [
        ("ada ben", [0], True),
        ("ada ben cy", [0], False),
        ("ada ben cy", [0, 2], True),
        ("ada ben bot-easy", [1], True),
        ("ada bot-easy", [], False),
        ("ada bot-easy bot-hard", [0], True),
    ],
)
def test_a_game_ends_when_leaving_leaves_one_person(players, left, expected):
    assert is_deserted(players.split(), left) is expected
