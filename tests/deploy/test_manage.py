"""`manage.py` in a checkout of its own, with an empty lock file and a `cli` that prints its environment's prefix."""

import ast
import hashlib
import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path

import pip
import pytest

from tests.live.site import CHECKOUT

RUN_AS_OLD_PYTHON = (
    "import runpy, sys; sys.version_info = (3, 11, 2); sys.version = '3.11.2'; "
    "runpy.run_path('manage.py', run_name='__main__')"
)


@pytest.fixture
def checkout(tmp_path):
    shutil.copy(CHECKOUT / "manage.py", tmp_path)
    for directory in ("requirements", "zatre_site", "bin"):
        (tmp_path / directory).mkdir()
    (tmp_path / "requirements/run.txt").touch()
    (tmp_path / "zatre_site/cli.py").write_text("import sys\ndef main(): print(sys.prefix)\n")
    return tmp_path


def run_manage(checkout, *, as_old_python=False):
    arguments = ["-c", RUN_AS_OLD_PYTHON] if as_old_python else ["manage.py"]
    environment = {"PATH": str(checkout / "bin"), "PIP_NO_INDEX": "1", "PIP_CONFIG_FILE": os.devnull}
    return subprocess.run([sys.executable, *arguments], cwd=checkout, env=environment, capture_output=True, text=True)


def write_stamp(path):
    (path / "run.installed").write_text(hashlib.sha256(b"").hexdigest())


def create_old_venv(path):
    """Its stamp matches the lock file, and its interpreter reports 3.11."""
    create_current_venv(path)
    (next(path.glob("lib/*/site-packages")) / "sitecustomize.py").write_text("import sys; sys.version_info = (3, 11)")
    (path / "old").touch()


def create_current_venv(path):
    """Links to the tests' own pip, because `ensurepip` takes seconds."""
    venv.create(path, symlinks=True)
    (next(path.glob("lib/*/site-packages")) / "pip").symlink_to(Path(pip.__file__).parent)
    write_stamp(path)


def list_venvs(checkout):
    """Return, for each environment's directory name, whether it is the old one."""
    return {path.name: (path / "old").exists() for path in checkout.glob(".venv*") if path.is_dir()}


def test_the_file_parses_on_an_old_python():
    assert ast.parse((CHECKOUT / "manage.py").read_text(), feature_version=(3, 7)).body


def test_an_old_python_names_the_required_version_and_keeps_the_old_venv(checkout):
    create_old_venv(checkout / ".venv")

    result = run_manage(checkout, as_old_python=True)

    assert result.returncode == 1
    assert result.stderr.startswith("Zatre by post needs Python 3.15 or later. This is 3.11.2,")
    assert list_venvs(checkout) == {".venv": True}


def test_an_old_python_runs_the_command_in_a_current_venv(checkout):
    create_current_venv(checkout / ".venv")

    result = run_manage(checkout, as_old_python=True)

    assert (result.stdout, result.stderr) == (f"{checkout / '.venv'}\n", "")


@pytest.mark.slow
def test_an_old_venv_is_rebuilt_with_the_python_on_the_path(checkout):
    create_old_venv(checkout / ".venv")
    (checkout / "bin/python3.15").symlink_to(os.path.realpath(sys.executable))

    result = run_manage(checkout, as_old_python=True)

    assert result.stdout == f"{checkout / '.venv'}\n", result.stderr
    assert list_venvs(checkout) == {".venv": False}


@pytest.mark.slow
def test_a_failed_rebuild_restores_the_old_venv_even_after_a_killed_one(checkout):
    create_old_venv(checkout / ".venv.previous")
    create_current_venv(checkout / ".venv")
    (checkout / "requirements/run.txt").write_text("missing-package==1\n")

    result = run_manage(checkout)

    assert result.returncode == 1
    assert "missing-package" in result.stderr
    assert result.stderr.endswith("pip could not install requirements/run.txt. Its error is above.\n")
    assert list_venvs(checkout) == {".venv": True}


def test_the_old_venv_is_restored_if_no_new_one_can_be_created(checkout):
    create_old_venv(checkout / ".venv")
    python = checkout / "bin/python3.15"
    python.write_text('#!/bin/sh\n[ "$3" != venv ]\n')  # Like Debian's without its venv package.
    python.chmod(0o700)

    result = run_manage(checkout, as_old_python=True)

    assert "needs python3.15-venv" in result.stderr
    assert list_venvs(checkout) == {".venv": True}
