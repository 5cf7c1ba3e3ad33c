"""The CPU time of one-off commands, against a bare Django set-up."""

import os
import resource
import subprocess
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.figures import Figure
from benchmarks.simulation import field_of
from tournaments.files.trf import Report, write_trf

CHECKOUT = Path(__file__).resolve().parents[1]
RUN_COUNT = 5
BARE_SETUP = "import django; from django.conf import settings; settings.configure(); django.setup()"
TARGETS = {"replay": 3}


def run() -> Iterator[Figure]:
    with TemporaryDirectory() as directory:
        mail, report = Path(directory, "reply.eml"), Path(directory, "report.trf")
        mail.write_text("From: ada@example.org\n\n3/5 M50 down\n")
        report.write_bytes(write_trf(Report("Simulated", field_of(10), 5, {})).encode())
        environment = os.environ | {
            "DJANGO_SETTINGS_MODULE": "zatre_site.settings",
            "ZATRE_DATA_DIR": directory,
            "DATABASE_URL": "",
            "PYTHONDONTWRITEBYTECODE": "",
        }
        seconds: dict[str, list[float]] = {}
        for index in range(RUN_COUNT + 1):
            commands: dict[str, list[str | Path]] = {
                "replay": [CHECKOUT / "tests/engine/vectors/card-2p-0.json"],
                "read_reply": [mail],
                "standings": [report],
                "pair": [report],
                "help": [],
                "add_player": [f"Player{index}", f"player{index}@example.org"],
                "sweep": [],
            }
            programs = {name: [CHECKOUT / "manage.py", name, *arguments] for name, arguments in commands.items()}
            for name, program in (programs | {"bare": ["-c", BARE_SETUP]}).items():
                seconds.setdefault(name, []).append(_measure_cpu_seconds(program, environment))
    # The first run of each command compiles bytecode and migrates the database.
    medians = {name: median(values[1:]) for name, values in seconds.items()}
    bare_seconds = medians.pop("bare")
    for name, value in medians.items():
        detail = f"{value:.2f} s against {bare_seconds:.2f} s"
        yield Figure(name, value / bare_seconds, at_most=TARGETS.get(name), detail=detail)


def _measure_cpu_seconds(arguments: Sequence[str | Path], environment: dict[str, str]) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run([sys.executable, *arguments], env=environment, check=True, stdout=subprocess.DEVNULL)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
