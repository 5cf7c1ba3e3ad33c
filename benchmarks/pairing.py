"""Swiss pairing in its worst round, and beside bbpPairings 6, whose path is in BBP_PAIRINGS."""

import os
import resource
import subprocess
import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from itertools import islice
from multiprocessing import get_context
from pathlib import Path
from random import Random
from shutil import which
from tempfile import TemporaryDirectory

from benchmarks.figures import Figure
from benchmarks.simulation import EVEN_ODDS, Odds, Round, simulate
from tournaments.files.trf import Report, write_trf
from tournaments.pairing import MAX_SWISS_ENTRIES

TOURNAMENTS = 100
ROUNDS = 9
TIMED_ROUNDS = 5
"""Later rounds have smaller score groups."""
MAX_SECONDS, MAX_MEGABYTES = 30, 500
NO_LEGAL_PAIRING = 1
"""bbpPairings' exit status."""

Opponents = set[frozenset[int]]


@dataclass(frozen=True)
class Scenario:
    description: str
    player_count: int
    seed: int
    odds: Odds
    mishaps: float = 0


SCENARIOS = (
    Scenario("1 draw in 6, with forfeits and withdrawals", MAX_SWISS_ENTRIES - 1, 1, EVEN_ODDS, mishaps=0.02),
    # Without draws, these fields have an odd number of winners in round 1.
    Scenario("no draws", MAX_SWISS_ENTRIES - 2, 2, Odds(10**6)),
    Scenario("no draws, and the starter wins 68%", MAX_SWISS_ENTRIES - 2, 3, Odds(10**6, 200_000)),
)


@dataclass(frozen=True)
class WorstRound:
    seconds: float
    number: int
    round: Round
    megabytes: int
    """The peak of the process over all timed rounds."""


def run() -> Iterator[Figure]:
    program = os.environ.get("BBP_PAIRINGS")
    if not program:
        print("  BBP_PAIRINGS is not set, so nothing is compared. Set it to the path of bbpPairings 6.")
    elif not which(program):
        raise SystemExit(f"BBP_PAIRINGS is {program}, which is not a program that can be run.")
    else:
        yield agreement(program)
    with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as fresh_processes:
        for scenario in SCENARIOS:
            worst = fresh_processes.submit(_find_worst_round, scenario, 2).result()
            yield from _report_limits(f"{scenario.player_count} players, {scenario.description}", worst)
            if program:
                yield from _compare_with_bbp(program, worst)
        for table_size in range(3, 7):
            worst = fresh_processes.submit(_find_worst_round, SCENARIOS[0], table_size).result()
            yield from _report_limits(f"Tables of {table_size}", worst)


def agreement(program: str) -> Figure:
    """Where we relax a rule, bbpPairings must find that there is no legal pairing."""
    same, relaxed = [], 0
    for seed in range(TOURNAMENTS):
        chance = Random(seed)
        players, rounds = chance.randint(6, 40), chance.randint(4, ROUNDS)
        for round_ in simulate(players, rounds, seed=seed, mishaps=0.1):
            same.append(_ask(program, round_, rounds) == _opponents(round_))
            relaxed += bool(round_.pairing.relaxed)
    detail = f"{len(same)} rounds of {TOURNAMENTS} tournaments, {relaxed} of them with no legal pairing"
    return Figure("Other opponents than bbpPairings gives", same.count(False), "rounds", at_most=0, detail=detail)


def _find_worst_round(scenario: Scenario, table_size: int) -> WorstRound:
    rounds = simulate(
        scenario.player_count,
        ROUNDS,
        seed=scenario.seed,
        table_size=table_size,
        mishaps=scenario.mishaps,
        odds=scenario.odds,
    )
    timings, start = [], time.process_time()
    for number, round_ in enumerate(islice(rounds, TIMED_ROUNDS), 1):
        timings.append((time.process_time() - start, number, round_))
        start = time.process_time()
    return WorstRound(*max(timings), megabytes=resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024)


def _report_limits(title: str, worst: WorstRound) -> Iterator[Figure]:
    yield Figure(f"{title}: the worst round", worst.seconds, "s", at_most=MAX_SECONDS, detail=f"round {worst.number}")
    yield Figure(f"{title}: peak memory", worst.megabytes, "MB", at_most=MAX_MEGABYTES)


def _compare_with_bbp(program: str, worst: WorstRound) -> Iterator[Figure]:
    before = _seconds_of_children()
    is_same = _ask(program, worst.round, ROUNDS) == _opponents(worst.round)
    bbp_seconds = _seconds_of_children() - before
    yield Figure("Other opponents than bbpPairings in that round", int(not is_same), "rounds", at_most=0)
    detail = f"{worst.seconds:.1f} s of CPU against {bbp_seconds:.1f} s"
    yield Figure("That round against bbpPairings", worst.seconds / bbp_seconds, at_most=1 / 2, detail=detail)


def _seconds_of_children() -> float:
    times = os.times()
    return times.children_user + times.children_system


def _opponents(round_: Round) -> Opponents | None:
    pairing = round_.pairing
    return None if pairing.relaxed else {*map(frozenset, pairing.tables), *(frozenset([bye]) for bye in pairing.byes)}


def _ask(program: str, round_: Round, rounds: int) -> Opponents | None:
    report = Report("Simulated", round_.entrants, rounds, round_.sitting_out, round_.top_starts)
    with TemporaryDirectory() as folder:
        path = Path(folder, "tournament.trf")
        path.write_bytes(write_trf(report).encode())
        answer = subprocess.run([program, "--dutch", path, "-p"], capture_output=True, text=True, check=False)
    if answer.returncode == NO_LEGAL_PAIRING:
        return None
    if answer.returncode:
        raise SystemExit(f"bbpPairings refused our export: {answer.stderr}")
    # The first line counts the tables, and the bye's opponent is 0.
    return {frozenset(map(int, line.split())) - {0} for line in answer.stdout.splitlines()[1:]}
