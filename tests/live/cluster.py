"""The site as it runs in production: web servers, workers, beats and the listener, each a process of its own."""

import os
import signal
import subprocess
from contextlib import suppress
from dataclasses import dataclass
from itertools import cycle
from pathlib import Path

from tests.live.post import Post
from tests.live.services import Postgres, Redis
from tests.live.site import MANAGE, Site
from tests.live.waiting import eventually, free_port, is_listening


@dataclass
class Member:
    """One command, in a process group of its own, so that its children die with it."""

    name: str
    arguments: tuple[str, ...]
    environment: dict[str, str]
    log: Path
    port: int | None = None
    process: subprocess.Popen[bytes] | None = None

    @property
    def is_running(self) -> bool:
        return self.process is not None and self.process.poll() is None

    def start(self) -> None:
        with self.log.open("ab") as log:
            self.process = subprocess.Popen(
                [*MANAGE, *self.arguments], env=self.environment, stdout=log, stderr=log, start_new_session=True
            )

    def wait_until_ready(self) -> None:
        def is_ready() -> bool:
            assert self.is_running, f"{self.name} has stopped:\n{self.log.read_text()}"
            return self.port is None or is_listening(self.port)

        eventually(is_ready, f"{self.name} to start", seconds=180)

    def kill(self) -> None:
        if self.process:
            with suppress(ProcessLookupError):
                os.killpg(self.process.pid, signal.SIGKILL)
            self.process.wait()
            self.process = None


class Cluster(Site):
    """Requests go to the web servers in turn. The caller starts and stops the mail server, PostgreSQL and Redis."""

    def __init__(
        self,
        folder: Path,
        post: Post,
        postgres: Postgres,
        redis: Redis,
        webs: int = 1,
        workers: int = 1,
        beats: int = 1,
        **settings: str,
    ) -> None:
        super().__init__(folder, post, DATABASE_URL=postgres.url, REDIS_URL=redis.url, **settings)
        ports = [self.port, *(free_port() for _ in range(webs - 1))]
        self._ports = cycle(ports)
        self.webs = [
            self._member(f"web {number}", "web", "--workers", "1", "--threads", "4", port=port)
            for number, port in enumerate(ports, 1)
        ]
        self.workers = [self._member(f"worker {n + 1}", "worker", "--concurrency", "2") for n in range(workers)]
        self.beats = [self._member(f"beat {n + 1}", "beat") for n in range(beats)]
        self.listener = self._member("listener", "listen", port=self.mail_port)
        self.fetcher = self._member("fetcher", "fetch_mail")
        self.members = [*self.webs, *self.workers, *self.beats, self.listener]

    @property
    def log(self) -> str:
        return "".join(member.log.read_text() for member in self.members if member.log.exists())

    def start(self, *flags: str) -> None:
        """The flags are for the web servers."""
        for web in self.webs:
            web.arguments += flags
        for member in self.members:
            member.start()
        for member in self.members:
            member.wait_until_ready()
        eventually(self._is_ready, "the site to answer", seconds=180)

    def kill(self) -> None:
        for member in self.members:
            member.kill()

    def fetch_instead_of_listening(self, imap_url: str) -> None:
        """From the next start on."""
        self.environment["IMAP_URL"] = imap_url
        self.members = [*self.webs, *self.workers, *self.beats, self.fetcher]

    def _web_port(self) -> int:
        return next(self._ports)

    def _member(self, name: str, *arguments: str, port: int | None = None) -> Member:
        where = ("--port", str(port)) if port else ()
        return Member(name, (*arguments, *where), self.environment, self.folder / f"{name.replace(' ', '-')}.log", port)

    def _is_ready(self) -> bool:
        try:
            return all(self.request("GET", "/healthz")[0] == 200 for _ in self.webs)
        except OSError:
            return False
