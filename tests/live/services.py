"""PostgreSQL and Redis servers of the tests' own, on loopback."""

import os
import shutil
import subprocess
import tempfile
from pathlib import Path

import psycopg

from tests import migrated
from tests.live.waiting import eventually, free_port, is_listening
from tests.needs import program


class Postgres:
    """`url` names a migrated database, and `empty_url` one without tables."""

    def __init__(self) -> None:
        initdb = program("initdb", *sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True))
        self.programs, self.port = Path(initdb).resolve().parent, free_port()
        self.url, self.empty_url = (f"postgres://zatre@127.0.0.1:{self.port}/{name}" for name in ("zatre", "postgres"))
        self.folder = Path(tempfile.mkdtemp(prefix="zatre-postgres-"))
        # PostgreSQL refuses to run as root.
        self.user = "nobody" if os.geteuid() == 0 else None
        if self.user:
            shutil.chown(self.folder, self.user)
        version = subprocess.check_output([initdb, "--version"], text=True).split()[2]
        template = migrated.get_template(f"postgresql-{version}", self._build_template)
        shutil.copytree(template, self.folder / "data")
        if self.user:
            subprocess.run(["chown", "-R", self.user, self.folder], check=True)

    def start(self, more_options: str = "") -> None:
        options = f"-h 127.0.0.1 -p {self.port} -k {self.folder} {more_options}"
        self._run("pg_ctl", "start", "--wait", "--log", str(self.folder / "log"), "-o", options)

    def stop(self) -> None:
        self._run("pg_ctl", "stop", "--wait", "--mode=immediate")

    def remove(self) -> None:
        self.stop()
        shutil.rmtree(self.folder)

    def _build_template(self, directory: Path) -> None:
        self._run("initdb", "--auth=trust", "--username=zatre", "--encoding=UTF8", "--no-locale", "--no-sync")
        self.start("-c fsync=off")
        try:
            with psycopg.connect(self.empty_url, autocommit=True) as database:
                database.execute("CREATE DATABASE zatre")
            migrated.run_migrations(self.folder / "site", self.url)
        finally:
            self._run("pg_ctl", "stop", "--wait", "--mode=fast")
        shutil.copytree(self.folder / "data", directory, dirs_exist_ok=True)
        shutil.rmtree(self.folder / "data")

    def _run(self, name: str, *arguments: str) -> None:
        command = [str(self.programs / name), "-D", str(self.folder / "data"), *arguments]
        subprocess.run(command, user=self.user, cwd=self.folder, check=True, stdout=subprocess.DEVNULL)


class Redis:
    def __init__(self) -> None:
        self.program, self.port = program("redis-server"), free_port()
        self.url = f"redis://127.0.0.1:{self.port}/0"
        self.process: subprocess.Popen[bytes] | None = None

    def start(self) -> None:
        command = [self.program, "--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]
        self.process = subprocess.Popen(command, stdout=subprocess.DEVNULL, cwd=tempfile.gettempdir())
        eventually(lambda: is_listening(self.port), "Redis to start")

    def stop(self) -> None:
        if self.process:
            self.process.kill()
            self.process.wait()
