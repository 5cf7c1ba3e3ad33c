import os
from functools import partial

import pytest

from games.lib.child_processes import Child


@pytest.fixture
def child(monkeypatch):
    monkeypatch.setattr(Child, "is_wanted", True)
    return Child()


def test_jobs_run_in_one_other_process_and_their_errors_come_back(child):
    first = child.compute(os.getpid)
    with pytest.raises(ValueError, match="invalid literal"):
        child.compute(partial(int, "x"))

    assert child.compute(os.getpid) == first != os.getpid()


def test_a_child_that_has_died_is_replaced(child):
    with pytest.raises(EOFError):
        child.compute(partial(os._exit, 1))

    assert child.compute(partial(int, "7")) == 7
