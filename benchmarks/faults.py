"""200 games at once by mail, API and bots, while every process, server and disk fails and a backup is restored."""

import os
import shutil
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from benchmarks.figures import Figure
from tests.faults.plan import Plan
from tests.faults.run import fault_run

SHOWN = 3


def run() -> Iterator[Figure]:
    given = {name: os.environ.get(f"FAULTS_{name.upper()}") for name in ("games", "moves", "seed")}
    games, moves, seed = (int(value or getattr(Plan, name)) for name, value in given.items())
    folder, start = Path(tempfile.mkdtemp(prefix="zatre-faults-")), time.monotonic()
    print(f"  The logs are in {folder}, which stays only if the run fails.", flush=True)

    def tell(news: str) -> None:
        print(f"  {time.monotonic() - start:4.0f} s, {news}", flush=True)

    outcome = fault_run(Plan(games=games, moves=moves, seed=seed), folder, tell)
    if not any(outcome.breaches.values()):
        shutil.rmtree(folder)
    seen = outcome.evidence
    repeats = len(seen.arrived) - len({mail.message_id for mail in seen.arrived})
    work = f"{len(seen.games)} games, {len(seen.acknowledged)} moves, {len(seen.arrived)} mails with {repeats} repeats"
    yield Figure("Faults", len(outcome.faults), "in all", detail=work)
    yield Figure("Moves by bots", len(seen.bots_turns), "in all")
    if seen.restored:
        set_back = f"{len(seen.restored.running)} games set back"
        yield Figure("Moves between backup and restore", len(seen.restored.lost), "in all", detail=set_back)
    for check, found in outcome.breaches.items():
        yield Figure(check, len(found), "found", at_most=0, detail=" ".join(found[:SHOWN]))
