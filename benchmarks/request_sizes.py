"""The worst request for each field of each API schema and each form, under a cap on memory."""

import gc
import os
import resource
import tempfile
import time
import traceback
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from multiprocessing import Pipe
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

from django.core.management import call_command
from django.db import connection, connections
from django.db.backends.sqlite3.base import DatabaseWrapper
from django.test import override_settings

from benchmarks.figures import Figure
from tests.access import oversized
from tests.access.oversized import Input
from tests.access.world import build_world
from zatre_site.serving.uploads import MAX_HEADER_BYTES

ADDRESS_SPACE_BYTES = 1024**3
MAX_GROWTH_MEGABYTES = 100
MAX_CPU_SECONDS = 2


@dataclass(frozen=True)
class Measurement:
    case: str
    status: int
    cpu_seconds: float
    response_bytes: int
    peak_growth_megabytes: float
    """Of the process, since before its first request."""


def run() -> Iterator[Figure]:
    json_values = oversized.build_worst_json_values()
    yield from _build_figures("API", 50, _measure_in_child(oversized.find_api_inputs, lambda _input: json_values))
    measurements = _measure_in_child(
        oversized.find_form_inputs, lambda each: oversized.build_worst_form_values(each.max_length)
    )
    yield from _build_figures("Forms", 10_000, measurements)


def _build_figures(name: str, max_response_kilobytes: int, measurements: list[Measurement]) -> Iterator[Figure]:
    failed = [each.case for each in measurements if each.status >= 500]
    yield Figure(f"{name}, server errors in {len(measurements)} requests", len(failed), "", 0, detail="; ".join(failed))
    worst = max(measurements, key=lambda each: each.cpu_seconds)
    yield Figure(f"{name}, worst CPU time", worst.cpu_seconds, "s", MAX_CPU_SECONDS, detail=worst.case)
    worst = max(measurements, key=lambda each: each.peak_growth_megabytes)
    yield Figure(f"{name}, memory growth", worst.peak_growth_megabytes, "MB", MAX_GROWTH_MEGABYTES, detail=worst.case)
    worst = max(measurements, key=lambda each: each.response_bytes)
    kilobytes = worst.response_bytes / 1000
    yield Figure(f"{name}, largest response", kilobytes, "kB", max_response_kilobytes, detail=worst.case)


def _measure_in_child(
    find_inputs: Callable[[Any], Iterator[Input]], build_values: Callable[[Input], dict[str, object]]
) -> list[Measurement]:
    """Raise `EOFError` if the child fails, which it does at `ADDRESS_SPACE_BYTES`."""
    receiver, sender = Pipe(duplex=False)
    with tempfile.TemporaryDirectory() as directory:
        if (child_id := os.fork()) == 0:
            try:
                resource.setrlimit(resource.RLIMIT_AS, (ADDRESS_SPACE_BYTES, ADDRESS_SPACE_BYTES))
                world = _build_site(Path(directory))
                inputs = list(find_inputs(world))
                gc.freeze()
                baseline = _get_peak_megabytes()
                sender.send(
                    [row for each in inputs for row in _measure_input(world, each, build_values(each), baseline)]
                )
            except Exception:
                traceback.print_exc()
            finally:
                os._exit(0)
        sender.close()
        try:
            measurements: list[Measurement] = receiver.recv()
        finally:
            os.waitpid(child_id, 0)
    return measurements


def _build_site(directory: Path) -> Any:
    """Only for a child process, whose settings and database connection it replaces."""
    overrides = {"ALLOWED_HOSTS": ["testserver", "localhost"], "RATE_LIMITS": False, "ACCOUNT_RATE_LIMITS": False}
    override_settings(**overrides, DATA_DIR=directory, CELERY_BROKER_URL="memory://localhost/").enable()
    database: dict[str, object] = {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": str(directory / "site.sqlite3"),
        "OPTIONS": {"init_command": "PRAGMA synchronous=OFF"},
    }
    connections["default"] = DatabaseWrapper(connection.settings_dict | database)
    call_command("migrate", verbosity=0)
    return build_world()


def _measure_input(world: Any, target: Input, values: dict[str, object], baseline: float) -> Iterator[Measurement]:
    """The time and the memory include the test client's, which encodes the request."""
    for description, value in values.items():
        if target.method == "get" and len(urlencode({target.name: value}, doseq=True)) > MAX_HEADER_BYTES:
            continue  # The web server refuses it.
        gc.collect()
        start = time.thread_time()
        response = target.send_value(world, value)
        cpu_seconds, case = time.thread_time() - start, f"{target.path} {target.name}: {description}"
        growth = _get_peak_megabytes() - baseline
        yield Measurement(case, response.status_code, cpu_seconds, len(response.getvalue()), growth)


def _get_peak_megabytes() -> float:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
