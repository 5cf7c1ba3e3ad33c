"""Empty databases with every migration applied. Each is built once and then copied, because migrating takes seconds."""

import fcntl
import hashlib
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable
from functools import cache
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parents[1]
PACKAGES = ("games", "tournaments", "zatre_site")


def copy_to(path: Path) -> None:
    """Write a migrated SQLite database to `path`."""
    path.parent.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(get_template("sqlite", run_migrations) / "zatre.sqlite3", path)


def run_migrations(data_directory: Path, database_url: str = "") -> None:
    settings = {"DJANGO_SETTINGS_MODULE": "zatre_site.settings", "ZATRE_DATA_DIR": str(data_directory)}
    command = [sys.executable, "-m", "django", "migrate", "--verbosity=0", "--skip-checks"]
    subprocess.run(command, check=True, cwd=CHECKOUT, env=os.environ | settings | {"DATABASE_URL": database_url})


def get_template(name: str, build: Callable[[Path], None]) -> Path:
    """Return the cached directory `name`, which `build` fills once for each state of the migrations."""
    template = CHECKOUT / ".pytest_cache" / f"migrated-{name}-{_hash_migrations()}"
    template.parent.mkdir(exist_ok=True)
    with (template.parent / f"migrated-{name}.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not template.exists():
            for outdated in template.parent.glob(f"migrated-{name}-*"):
                shutil.rmtree(outdated)
            with tempfile.TemporaryDirectory(dir=template.parent) as directory:
                build(Path(directory))
                Path(directory).rename(template)
    return template


@cache
def _hash_migrations() -> str:
    sources = [path for package in PACKAGES for path in sorted((CHECKOUT / package).glob("**/migrations/0*.py"))]
    digest = hashlib.sha256(b"".join(path.read_bytes() for path in [*sources, CHECKOUT / "requirements/run.txt"]))
    return digest.hexdigest()[:16]
