"""The site as a process of its own, driven from outside as an operator and the players would."""

import json
import os
import subprocess
import sys
from http.client import HTTPConnection
from pathlib import Path
from typing import Any

from tests import migrated
from tests.live.post import Post, Received, send
from tests.live.waiting import eventually, free_port

CHECKOUT = Path(__file__).resolve().parents[2]
MANAGE = (sys.executable, str(CHECKOUT / "manage.py"))
FAST_SWEEP = {"DJANGO_SETTINGS_MODULE": "tests.live.settings"}


class Site:
    starts_from_nothing = False
    """Otherwise SQLite starts as a migrated copy."""

    def __init__(self, folder: Path, post: Post | None, **settings: str) -> None:
        self.folder, self.port, self.mail_port = folder, free_port(), free_port()
        inherited = {name: value for name, value in os.environ.items() if not name.startswith(("DJANGO_", "DATABASE_"))}
        mail = {"EMAIL_URL": f"smtp://127.0.0.1:{post.port}"} if post else {}
        self.environment = inherited | {"ZATRE_DATA_DIR": str(folder / "data")} | mail | settings
        self.tokens: dict[str, str] = {}
        self.process: subprocess.Popen[bytes] | None = None

    @property
    def log(self) -> str:
        return (self.folder / "up.log").read_text()

    def start(self, *flags: str) -> None:
        self.prepare_database()
        command = [*MANAGE, "up", "--port", str(self.port), "--mail-port", str(self.mail_port), *flags]
        with (self.folder / "up.log").open("ab") as log:
            self.process = subprocess.Popen(command, env=self.environment, stdout=log, stderr=log)
        eventually(self._is_ready, "the site to start", seconds=180)

    def kill(self) -> None:
        if self.process:
            self.process.kill()
            self.process.wait()

    def run(self, *arguments: object) -> subprocess.CompletedProcess[str]:
        command = [*MANAGE, *map(str, arguments)]
        return subprocess.run(command, env=self.environment, capture_output=True, text=True, timeout=300)

    def add_players(self, *names: str) -> None:
        """All in one process, because starting Python is the slow part."""
        self.prepare_database()
        script = "from django.core.management import call_command\n" + "".join(
            f"call_command('add_player', '{name}', '{name.lower()}@example.org', '--json')\n" for name in names
        )
        done = self.run("shell", "--no-imports", "--command", script)
        assert done.returncode == 0, done.stderr
        self.tokens |= {player["name"]: player["token"] for player in map(json.loads, done.stdout.splitlines())}

    def request(self, method: str, path: str, body: object = None, name: str = "") -> tuple[int, bytes]:
        connection = HTTPConnection("127.0.0.1", self._web_port(), timeout=60)
        headers = {"Authorization": f"Bearer {self.tokens[name]}", "Content-Type": "application/json"} if name else {}
        try:
            connection.request(method, path, None if body is None else json.dumps(body), headers)
            response = connection.getresponse()
            return response.status, response.read()
        finally:
            connection.close()

    def api(self, name: str, method: str, path: str, body: object = None) -> Any:
        status, content = self.request(method, f"/api/v1{path}", body, name)
        assert status < 300, (status, content)
        return json.loads(content)

    def start_game(self, host: str, *opponents: str, **terms: object) -> int:
        game = self.api(host, "POST", "/games", {"rules": "card", "opponents": opponents, **terms})
        for name in opponents:
            self.api(name, "POST", f"/games/{game['id']}/accept")
        return int(game["id"])

    def reply(self, mail: Received, typed: str) -> None:
        send(self.mail_port, mail.to, mail.reply_to, mail.reply(typed))

    def prepare_database(self) -> None:
        database = Path(self.environment["ZATRE_DATA_DIR"]) / "zatre.sqlite3"
        if not (self.starts_from_nothing or "DATABASE_URL" in self.environment or database.exists()):
            migrated.copy_to(database)

    def _web_port(self) -> int:
        return self.port

    def _is_ready(self) -> bool:
        assert self.process is not None and self.process.poll() is None, self.log
        try:
            return self.request("GET", "/healthz")[0] == 200
        except OSError:
            return False
