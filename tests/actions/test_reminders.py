from datetime import timedelta

import pytest

from games import actions
from games.jobs.sweep import sweep_all
from tests.mailing import answer, collect, kinds, only
from tests.playing import fresh, play


def mails_at(game, hours):
    sweep_all(game.started_at + timedelta(hours=hours))
    return [mail for mail in collect() if mail.header("kind") == "reminder"]


@pytest.mark.slow
def test_one_reminder_at_half_time_and_one_with_a_tenth_left(game):
    counts = [len(mails_at(game, hours)) for hours in (23.9, 24, 24, 43.1, 43.2, 47)]

    assert counts == [0, 1, 0, 0, 1, 0]


def test_two_that_come_due_together_are_one(game):
    assert [len(mails_at(game, hours)) for hours in (45, 46)] == [1, 0]


def test_a_reminder_that_waits_in_the_outbox_is_dropped_by_the_move(game):
    collect()
    actions.remind(game.pk, game.remind_at)
    play(game)

    assert kinds(collect()) == [("ben", "turn")]


def test_a_reminder_can_be_answered_with_a_move(game):
    reminder = only(mails_at(game, 24), "reminder")

    answer(reminder, reminder.example)

    assert fresh(game).turn == 2
