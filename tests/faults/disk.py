"""A PostgreSQL whose disk can fill up."""

import errno
import shutil
import subprocess
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import Any

import psycopg

from tests.live.services import Postgres
from tests.live.waiting import eventually, is_listening

MEGABYTE = 1024**2
ROOMY = 2048 * MEGABYTE


class PostgresOnDisk(Postgres):
    """On a tmpfs of its own. Who may not mount one gets what a hosted database does when full: it turns read-only."""

    def __init__(self) -> None:
        super().__init__()
        disk = Path(tempfile.mkdtemp(prefix="zatre-disk-"))
        mount = ["mount", "-t", "tmpfs", "-o", f"size={ROOMY}", "tmpfs", str(disk)]
        self.has_own_disk = bool(shutil.which("mount")) and subprocess.run(mount, capture_output=True).returncode == 0
        subprocess.run(["cp", "-a", f"{self.folder}/.", disk], check=True)
        shutil.rmtree(self.folder)
        self.folder = disk

    def query(self, sql: str, *values: object) -> list[Any]:
        with psycopg.connect(self.url, autocommit=True) as database:
            cursor = database.execute(sql, values or None)
            return cursor.fetchall() if cursor.description else []

    def use_new_database(self, name: str) -> None:
        self.query(f"CREATE DATABASE {name}")
        self.url = f"{self.url.rpartition('/')[0]}/{name}"

    def fill_disk(self) -> None:
        if not self.has_own_disk:
            self._set_read_only("on")
            return
        self._resize(shutil.disk_usage(self.folder).used + 32 * MEGABYTE)
        with (self.folder / "ballast").open("ab", buffering=0) as ballast:
            try:
                while True:
                    ballast.write(bytes(MEGABYTE))
            except OSError as error:
                if error.errno != errno.ENOSPC:
                    raise

    def free_disk(self) -> None:
        if self.has_own_disk:
            (self.folder / "ballast").unlink(missing_ok=True)
            self._resize(ROOMY)
        else:
            self._set_read_only("off")
        eventually(self._is_back, "PostgreSQL to recover")

    def remove(self) -> None:
        with suppress(subprocess.CalledProcessError):
            self.stop()
        if self.has_own_disk:
            subprocess.run(["umount", "--lazy", self.folder], check=True)
        shutil.rmtree(self.folder)

    def _resize(self, size: int) -> None:
        subprocess.run(["mount", "-o", f"remount,size={size}", self.folder], check=True)

    def _set_read_only(self, value: str) -> None:
        self.query(f"ALTER SYSTEM SET default_transaction_read_only = {value}")
        self.query("SELECT pg_reload_conf()")
        eventually(lambda: self.query("SHOW transaction_read_only") == [(value,)], "PostgreSQL to reload")

    def _is_back(self) -> bool:
        """With no room for its write-ahead log the server stops, and its operator has to start it."""
        with suppress(psycopg.OperationalError, subprocess.CalledProcessError):
            if not is_listening(self.port):
                self.start()
            return bool(self.query("SELECT 1"))
        return False
