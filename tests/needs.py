"""Programs that some tests need."""

import os
import shutil

import pytest


def program(name: str, *also_in: object) -> str:
    """Its path. Without it the test skips, which in CI is a failure: see `conftest.py`."""
    found = shutil.which(name, path=os.pathsep.join([os.environ.get("PATH", ""), *map(str, also_in)]))
    if found is None:
        pytest.skip(f"needs {name}, which is not installed")
    return found
