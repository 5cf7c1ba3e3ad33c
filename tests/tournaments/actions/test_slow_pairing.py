"""A slow pairing delays no other tournament, occupies no worker of the main queue and is not reported as failed."""

import os
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.db import connection
from django.utils import timezone

from games.lib.child_processes import Child
from tests.live.waiting import eventually
from tests.tournaments.running import acts, advanced, field_of, opened, running_games
from tournaments import actions, tasks
from tournaments.actions import stepping
from tournaments.formats.swiss import Swiss
from tournaments.models import Tournament
from zatre_site.celery import app

SMALL_SIZE, LARGE_SIZE = 2, 4
TIMEOUT = 60


@pytest.fixture
def start_tournament(ada, monkeypatch):
    monkeypatch.setattr(stepping, "LARGEST_ROOM", SMALL_SIZE)
    players = field_of(LARGE_SIZE)

    def start(size, **plan):
        tournament = opened(ada, players[:size], **plan)
        actions.start(tournament.pk, ada)
        return tournament

    return start


@pytest.fixture
def woken_tasks(monkeypatch):
    names = []
    monkeypatch.setattr(stepping, "wake", names.append)
    return names


def run_task(task):
    try:
        task()
    finally:
        connection.close()


def test_the_main_queue_leaves_only_large_swiss_fields_to_the_bots_queue(start_tournament, woken_tasks):
    large, small = start_tournament(LARGE_SIZE), start_tournament(SMALL_SIZE, rounds=1)
    round_robin = start_tournament(LARGE_SIZE, system="round_robin")

    tasks.advance_tournaments()

    assert [len(running_games(each)) for each in (large, small, round_robin)] == [0, 1, 2]
    assert [app.amqp.router.route({}, name)["queue"].name for name in woken_tasks] == ["bots"]

    app.tasks[woken_tasks[0]]()

    assert len(running_games(large)) == 2


def test_waiting_for_a_free_worker_is_no_failure(start_tournament, woken_tasks, time_machine):
    large = start_tournament(LARGE_SIZE)
    for _ in range(3):
        tasks.advance_tournaments()
        time_machine.move_to(timezone.now() + 2 * stepping.PAIRING_LEASE)

    assert len(woken_tasks) == 3
    assert running_games(advanced(large))
    assert "pairing_failed" not in acts(large)


@pytest.mark.slow
@pytest.mark.django_db(transaction=True)
def test_a_blocked_pairing_delays_no_other_and_keeps_its_lease(
    start_tournament, woken_tasks, monkeypatch, tmp_path, time_machine
):
    time_machine.move_to(timezone.now(), tick=False)
    monkeypatch.setattr(Child, "is_wanted", True)
    monkeypatch.setattr(stepping, "PAIRING_CHILD", Child())
    monkeypatch.setattr(stepping, "PAIRING_LEASE", timedelta(seconds=0.3))
    os.mkfifo(fifo := tmp_path / "fifo")
    jobs, pair = [fifo.read_bytes], Swiss.pair

    def block_first_pairing(self, field, compute):
        compute(jobs.pop() if jobs else os.getpid)
        return pair(self, field, lambda job: job())

    monkeypatch.setattr(Swiss, "pair", block_first_pairing)
    blocked = start_tournament(LARGE_SIZE)

    with ThreadPoolExecutor(2) as workers:
        blocked_task = workers.submit(run_task, tasks.pair_large_field)
        # Opening returns once the child process reads, and that read blocks until the FIFO is closed.
        with fifo.open("wb"):
            time_machine.shift(2 * stepping.PAIRING_LEASE)
            leased = Tournament.objects.filter(pk=blocked.pk, leased_until__gt=timezone.now())
            eventually(leased.exists, "the lease to be renewed")
            others = [start_tournament(SMALL_SIZE, rounds=1), start_tournament(LARGE_SIZE)]
            for task in tasks.advance_tournaments, tasks.pair_large_field:
                workers.submit(run_task, task).result(TIMEOUT)

            assert [len(running_games(each)) for each in (blocked, *others)] == [0, 1, 2]
        blocked_task.result(TIMEOUT)

    assert len(running_games(blocked)) == 2
    assert "pairing_failed" not in acts(blocked)
