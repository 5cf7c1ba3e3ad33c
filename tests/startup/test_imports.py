"""What a new process imports and registers. In the test process, other tests have already imported everything."""

import json
import subprocess
import sys

import pytest

from tests import migrated
from tests.live.site import CHECKOUT, Site
from tournaments.entrants import Entrant
from tournaments.files.trf import Report, write_trf

pytestmark = pytest.mark.slow

HEAVY_LIBRARIES = {
    *("anymail", "asn1crypto", "celery", "chardet", "cryptography", "gacrux", "granian", "icalendar", "kombu"),
    *("networkx", "openpyxl", "prometheus_client", "requests", "vobject", "waitress"),
}
APP_MODULES = {"allauth", "games.models", "ninja", "pydantic"}


@pytest.fixture
def run_probe(tmp_path):
    def run(*arguments):
        command = [sys.executable, "-m", "tests.startup.probe", *map(str, arguments)]
        environment = Site(tmp_path, None).environment
        process = subprocess.run(command, cwd=CHECKOUT, env=environment, capture_output=True, text=True, timeout=300)
        assert process.returncode == 0, process.stderr
        return json.loads(process.stdout.splitlines()[-1])

    return run


@pytest.mark.parametrize(
    ("command", "expected_libraries"),
    [
        ("help", set()),
        ("replay", {"chardet"}),
        ("read_reply", set()),
        ("standings", {"chardet"}),
        ("pair", {"chardet", "gacrux", "networkx"}),
    ],
)
def test_a_file_command_imports_no_app_and_only_its_own_libraries(run_probe, tmp_path, command, expected_libraries):
    mail, report = tmp_path / "reply.eml", tmp_path / "report.trf"
    mail.write_text("From: ada@example.org\n\nresign\n")
    report.write_text(write_trf(Report("Cup", (Entrant(1, "Ada"), Entrant(2, "Ben")), 1, {})), newline="")
    record = CHECKOUT / "tests/engine/vectors/card-2p-0.json"
    files = {"help": [], "replay": [record], "read_reply": [mail], "standings": [report], "pair": [report]}

    modules = run_probe("modules", command, *files[command])

    assert (HEAVY_LIBRARIES | APP_MODULES).intersection(modules) == expected_libraries


def test_a_database_command_imports_no_heavy_library(run_probe, tmp_path):
    migrated.copy_to(tmp_path / "data" / "zatre.sqlite3")

    modules = run_probe("modules", "add_player", "Ada", "ada@example.org")

    assert "games.models" in modules
    assert HEAVY_LIBRARIES.intersection(modules) == set()


@pytest.mark.parametrize("command", ["worker", "listen", "fetch_mail", "sweep"])
def test_a_command_starts_with_every_notice_hook_and_receiver(run_probe, command):
    registrations = run_probe("registrations", command)

    assert "turn" in registrations["at_start"]["notices"]
    assert registrations["at_start"]["hooks"]["mail_commands"] > 0
    assert registrations["at_start"]["detached_modules"] == []
    assert registrations["at_start"] == registrations["complete"]
