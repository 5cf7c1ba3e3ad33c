"""Whoever has replied, and waits for our answer, loses no time to that."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games import actions
from games.evidence import MOST_LATE_ANSWERS
from games.inbox.unread import read_unread
from games.jobs.sweep import sweep_clocks
from tests.mailing import answer, arrive, collect, only
from tests.playing import fresh

HOUR = timedelta(hours=1)


@pytest.fixture
def turn(request, time_machine):
    time_machine.move_to("2027-05-03T12:00Z", tick=False)
    request.getfixturevalue("game")
    return only(collect(), "turn")


def swept(game):
    sweep_clocks(timezone.now(), heard_until=timezone.now())
    return fresh(game)


@pytest.mark.parametrize("waits_in", ["inbox", "outbox"])
@pytest.mark.parametrize("has_seen_it", [False, True])
@pytest.mark.slow
def test_a_late_question_leaves_the_time_that_there_was(turn, game, ada, client, time_machine, waits_in, has_seen_it):
    if has_seen_it:
        client.force_login(ada)
        client.get(game.get_absolute_url())
    time_machine.move_to(game.deadline - HOUR, tick=False)
    arrive(turn, turn.reply(f"{turn.example}?"))
    if waits_in == "outbox":
        read_unread()
    time_machine.shift(5 * HOUR)
    read_unread()
    assert swept(game).status == "playing"

    question = only(collect(), "question")
    assert fresh(game).deadline == timezone.now() + HOUR
    time_machine.shift(HOUR / 2)
    answer(question, "yes")
    assert fresh(game).turn == 2


def test_a_prompt_answer_earns_nothing(turn, game, time_machine):
    time_machine.shift(HOUR)
    answer(turn, f"{turn.example}?")
    time_machine.move_to(game.deadline, tick=False)
    assert swept(game).status == "finished"


def test_only_so_many_late_answers_earn_time(turn, game, time_machine):
    for _ in range(MOST_LATE_ANSWERS + 2):
        arrive(turn, turn.reply("show"))
        read_unread()
        time_machine.shift(HOUR)
        collect()
    assert actions.reset_clock(game.pk, timezone.now()).deadline == game.deadline + MOST_LATE_ANSWERS * HOUR
