"""Beat's task and the `sweep` command take the same steps."""

import pytest

from games import hooks, tasks
from games.jobs import sweep
from zatre_site.celery import app

pytestmark = pytest.mark.both_databases


@pytest.fixture
def woken(db, monkeypatch):
    names = []
    monkeypatch.setattr(sweep, "wake", names.append)
    return names


@pytest.mark.parametrize("run", [tasks.sweep, sweep.sweep_all])
def test_a_chore_is_done_once_by_either(run, woken, monkeypatch):
    moments = []
    monkeypatch.setattr(hooks, "sweep_chores", [moments.append])

    run()

    assert len(moments) == 1


@pytest.mark.parametrize("is_due", [True, False])
def test_beat_hands_a_backlog_over_if_it_is_due_and_the_command_works_it_off(woken, monkeypatch, is_due):
    worked = []
    monkeypatch.setattr(
        hooks, "sweep_backlogs", [hooks.Backlog("letters", lambda now: is_due, lambda now: worked.append(now))]
    )

    tasks.sweep()
    assert (woken.count("letters"), worked) == (is_due, [])

    woken.clear()
    sweep.sweep_all()
    assert (woken, len(worked)) == ([], 1)


def test_each_backlog_has_a_task_that_someone_asks_for(settings):
    app.loader.import_default_modules()
    own = [each for each in vars(sweep).values() if isinstance(each, hooks.Backlog)]

    for backlog in (*own, *hooks.sweep_backlogs):
        assert backlog.task in app.tasks
        assert backlog.is_due or backlog.task in settings.CELERY_BEAT_SCHEDULE
