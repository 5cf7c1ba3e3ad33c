import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.live.conftest import postgres  # noqa: F401


@pytest.mark.live
def test_no_race_ends_in_a_deadlock(postgres):  # noqa: F811
    """SQLite has one lock for everything, so the races get a PostgreSQL server whatever the suite runs on."""
    command = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", Path(__file__).with_name("races.py")]
    environment = os.environ | {"TEST_DATABASE_URL": postgres.url}

    done = subprocess.run(command, env=environment, capture_output=True, text=True, check=False)

    assert done.returncode == 0, done.stdout + done.stderr
