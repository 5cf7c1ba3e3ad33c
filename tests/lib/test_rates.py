from games.lib.limits.rates import HOUR, Rate

THRICE = Rate("test", 3, HOUR)


def test_a_limit_holds_for_each_on_their_own_until_its_window_ends(db, time_machine):
    time_machine.move_to("2027-01-01T00:00Z", tick=False)
    assert [THRICE.allows("a") for _ in range(4)] == [True, True, True, False]
    assert [THRICE.allows("b", count) for count in (4, 2, 2, 1)] == [False, True, False, True]

    time_machine.shift(HOUR)

    assert THRICE.allows("a")


def test_each_action_counts_for_one_period(db, time_machine):
    time_machine.move_to("2027-01-01T00:00Z", tick=False)
    THRICE.allows("a")
    time_machine.shift(HOUR * 0.75)
    assert [THRICE.allows("a") for _ in range(3)] == [True, True, False]
    assert THRICE.refusal("a", "").headers["Retry-After"] == "900"

    time_machine.shift(HOUR * 0.25)

    assert [THRICE.allows("a") for _ in range(2)] == [True, False]


def test_a_slot_that_is_given_back_can_be_used_once(db):
    THRICE.give_back("a")
    assert all(THRICE.allows("a") for _ in range(3))

    THRICE.give_back("a")

    assert [THRICE.allows("a") for _ in range(2)] == [True, False]


def test_limits_can_be_switched_off(db, settings):
    settings.RATE_LIMITS = False

    assert THRICE.allows("a", 100)
