import os
from contextlib import suppress
from datetime import timedelta
from functools import partial

import pytest

from games.lib.child_processes import Child
from tests.mailing import collect
from tests.operating.conftest import staff  # noqa: F401
from tests.tournaments.running import acts, advanced, field_of, opened, running_games
from tournaments import actions
from tournaments.actions import stepping

MINUTE = timedelta(minutes=1)


@pytest.fixture
def tournament(ada, staff, time_machine):  # noqa: F811
    time_machine.move_to("2027-01-04T12:00Z", tick=False)
    made = opened(ada, field_of(4))
    actions.start(made.pk, ada)
    collect()
    return made


def fail_with(monkeypatch, error):
    tries = []

    def compute(_job):
        tries.append(1)
        raise error

    monkeypatch.setattr(stepping.PAIRING_CHILD, "compute", compute)
    return tries


def warnings():
    return sorted((mail.to, " ".join(mail.text.split())) for mail in collect() if "could not be paired" in mail.text)


@pytest.mark.slow
def test_they_are_told_once_and_the_tries_grow_rarer_until_one_works(tournament, monkeypatch, time_machine):
    tries, minutes = fail_with(monkeypatch, MemoryError()), []
    for minute in range(190):
        advanced(tournament)
        minutes += [minute] * (len(tries) - len(minutes))
        time_machine.shift(MINUTE)

    assert minutes == [0, 1, 2, 4, 8, 16, 32, 64, 124, 184]
    (organiser, plain), (operator, technical) = warnings()
    assert (organiser, operator) == ("ada@example.org", "olga@example.org")
    assert "MemoryError" in technical and "MemoryError" not in plain

    monkeypatch.undo()
    time_machine.shift(60 * MINUTE)

    assert len(running_games(advanced(tournament))) == 2
    assert acts(tournament).count("pairing_failed") == 1


def test_a_child_that_is_killed(tournament, monkeypatch):
    monkeypatch.setattr(Child, "is_wanted", True)
    monkeypatch.setattr(stepping.PAIRING_CHILD, "compute", lambda _job: Child().compute(partial(os._exit, 9)))

    advanced(tournament)

    assert "stopped without a result" in warnings()[1][1]


@pytest.mark.slow
def test_a_worker_that_is_killed_each_time(tournament, monkeypatch, time_machine):
    tries = fail_with(monkeypatch, SystemExit())
    for _ in range(60):
        with suppress(SystemExit):
            advanced(tournament)
        time_machine.shift(MINUTE)

    assert len(tries) == 8
    assert len(warnings()) == 2


@pytest.mark.slow
def test_nobody_hears_of_a_failure_that_is_over_before_the_mail_leaves(tournament, monkeypatch, time_machine):
    fail_with(monkeypatch, ValueError())
    advanced(tournament)
    monkeypatch.undo()
    time_machine.shift(MINUTE)

    assert running_games(advanced(tournament))
    assert not warnings()
