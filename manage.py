#!/usr/bin/env python3
"""Runs a command of the site, after setting up a virtual environment for it in `.venv`.

This file runs before anything is installed, and on a system's older `python3`. So it uses only the standard library
and the syntax of Python 3.7.
"""

import contextlib
import hashlib
import importlib.util
import os
import shutil
import sqlite3
import subprocess
import sys
from pathlib import Path

MINIMUM_VERSION = (3, 15)
VERSION_NAME = ".".join(map(str, MINIMUM_VERSION))
CHECKOUT = Path(__file__).resolve().parent
VENV = CHECKOUT / ".venv"
PREVIOUS_VENV = CHECKOUT / ".venv.previous"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def is_running_in_venv() -> bool:
    return Path(sys.prefix).resolve() == VENV.resolve()


def is_supported_python(executable: str, module: str) -> bool:
    """Return whether `executable` starts, has at least `MINIMUM_VERSION` and finds `module`."""
    if executable == sys.executable:
        return sys.version_info >= MINIMUM_VERSION and importlib.util.find_spec(module) is not None
    is_unsupported = f"sys.version_info < {MINIMUM_VERSION} or not importlib.util.find_spec({module!r})"
    check = f"import importlib.util, sys; sys.exit({is_unsupported})"
    try:
        return subprocess.call([executable, "-I", "-c", check], stderr=subprocess.DEVNULL) == 0
    except OSError:
        return False


def is_venv_usable() -> bool:
    """pip is missing if `.venv` is incomplete, or if its interpreter was replaced by another minor version."""
    return is_supported_python(sys.executable if is_running_in_venv() else str(PYTHON), "pip")


def find_base_python() -> str:
    for executable in (sys.executable, shutil.which(f"python{VERSION_NAME}")):
        if executable and is_supported_python(executable, "venv"):
            return os.path.realpath(executable)  # It may be a symlink inside the `.venv` that is about to be replaced.
    sys.exit(
        f"Zatre by post needs Python {VERSION_NAME} or later. This is {sys.version.split()[0]}, and no working "
        f"python{VERSION_NAME} is on the PATH. See “Getting Python {VERSION_NAME}” in docs/operators/production.md."
    )


def run_step(failure: str, *command: object) -> None:
    if subprocess.run([str(word) for word in command], stdout=sys.stderr, stdin=subprocess.DEVNULL).returncode:
        sys.exit(failure)


def install_packages(lock_file: Path) -> None:
    print("Installing packages into .venv. This happens once and takes about a minute.", file=sys.stderr)
    pip = (PYTHON, "-P", "-m", "pip", "install", "-qq", "--disable-pip-version-check", "--no-deps")
    run_step(f"pip could not install requirements/{lock_file.name}. Its error is above.", *pip, "-r", lock_file)


def remove_venv(path: Path) -> None:
    if path.is_symlink():
        path.unlink()
    elif path.exists():
        shutil.rmtree(path)


def rebuild_venv(lock_file: Path) -> None:
    """Build `.venv` in place, because its scripts hold absolute paths. Restore the previous one on failure."""
    base_python = find_base_python()
    if os.path.lexists(PREVIOUS_VENV):
        remove_venv(VENV)  # The incomplete result of a rebuild that was killed.
    elif os.path.lexists(VENV):
        VENV.rename(PREVIOUS_VENV)
    try:
        failure = f"{base_python} could not create .venv. A Debian or Ubuntu build needs python{VERSION_NAME}-venv."
        run_step(failure, base_python, "-P", "-m", "venv", VENV)
        install_packages(lock_file)
    except BaseException:
        remove_venv(VENV)
        if os.path.lexists(PREVIOUS_VENV):
            PREVIOUS_VENV.rename(VENV)
        raise
    remove_venv(PREVIOUS_VENV)


def update_venv(lock_file: Path) -> bool:
    """Make `.venv` match `lock_file`. Return whether it was out of date."""
    stamp = VENV / f"{lock_file.stem}.installed"
    expected_digest = hashlib.sha256(lock_file.read_bytes()).hexdigest()

    def is_current() -> bool:
        return stamp.exists() and stamp.read_text() == expected_digest and is_venv_usable()

    if is_current():
        return False
    # Two first commands at once must not install over each other. SQLite is the standard library's one portable lock.
    with contextlib.closing(sqlite3.connect(CHECKOUT / ".venv.lock", timeout=1800)) as lock:
        lock.execute("BEGIN EXCLUSIVE")
        if not is_current():
            if is_venv_usable() and not os.path.lexists(PREVIOUS_VENV):
                install_packages(lock_file)
            else:
                rebuild_venv(lock_file)
            stamp.write_text(expected_digest)
    return True


def main() -> None:
    needs_dev_tools = sys.argv[1:2] in (["test"], ["benchmark"], ["translations"])
    was_updated = update_venv(CHECKOUT / "requirements" / ("dev.txt" if needs_dev_tools else "run.txt"))
    if was_updated or not is_running_in_venv():
        command = [str(PYTHON), str(CHECKOUT / "manage.py"), *sys.argv[1:]]
        if os.name == "nt":
            sys.exit(subprocess.call(command))
        os.execv(PYTHON, command)

    from zatre_site import cli

    cli.main()


if __name__ == "__main__":
    main()
