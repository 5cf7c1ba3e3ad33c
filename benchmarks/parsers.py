"""Damaged and worst-case input for each parser: no traceback, within a cap on CPU time and memory."""

import os
import resource
import signal
import sys
import time
import traceback
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from multiprocessing import Pipe

from benchmarks.extremes import EXTREMES
from benchmarks.figures import Figure
from tests.fuzz.mutation import mutants
from tests.fuzz.parsers import PARSERS, Parser

MUTANTS = 500
MOST_SECONDS = {"move": 0.1, "pasted game": 0.5, "record": 1, "reply": 3}
MOST_SECONDS_FOR_A_FILE = 10
MOST_MEGABYTES = 300
ADDRESS_SPACE = 1024**3


@dataclass(frozen=True)
class Cost:
    case: str
    seconds: float
    megabytes: float
    faults: int


def run() -> Iterator[Figure]:
    for name, parser in PARSERS.items():
        cap = MOST_SECONDS.get(name, MOST_SECONDS_FOR_A_FILE)
        costs = [cost_of(parser, "mutants", mutants(parser.samples(), seed=1, count=MUTANTS), cap)]
        costs += [cost_of(parser, case, [data], cap) for case, data in EXTREMES[name]()]
        slowest, largest = max(costs, key=lambda cost: cost.seconds), max(costs, key=lambda cost: cost.megabytes)
        failed = ", ".join(cost.case for cost in costs if cost.faults)
        yield Figure(f"{name}, faults", sum(cost.faults for cost in costs), "inputs", at_most=0, detail=failed)
        yield Figure(f"{name}, worst CPU time", slowest.seconds, "s", at_most=cap, detail=slowest.case)
        yield Figure(f"{name}, peak memory", largest.megabytes, "MB", at_most=MOST_MEGABYTES, detail=largest.case)


def cost_of(parser: Parser, case: str, inputs: Iterable[bytes], cap: float) -> Cost:
    """In a child, which is ended at one and a half times the cap. Its memory includes Python, Django and the input."""
    receiver, sender = Pipe(duplex=False)
    if (child := os.fork()) == 0:
        try:
            sender.send(_read_all(parser, inputs, 1.5 * cap))
        finally:
            os._exit(0)
    sender.close()
    try:
        seconds, faults = receiver.recv()
    except EOFError:
        seconds, faults = 1.5 * cap, 1
    return Cost(case, seconds, os.wait4(child, 0)[2].ru_maxrss / 1024, faults)


def _read_all(parser: Parser, inputs: Iterable[bytes], patience: float) -> tuple[float, int]:
    resource.setrlimit(resource.RLIMIT_AS, (ADDRESS_SPACE, ADDRESS_SPACE))
    worst, faults = 0.0, 0
    for data in inputs:
        # The signal's default is to end the process, which no `except` in a parser can catch.
        signal.setitimer(signal.ITIMER_PROF, patience)
        start = time.thread_time()
        try:
            parser.accepts(data)
        except Exception:
            faults += 1
            print(traceback.format_exc(limit=-2)[-600:], file=sys.stderr, flush=True)
        worst = max(worst, time.thread_time() - start)
        signal.setitimer(signal.ITIMER_PROF, 0)
    return worst, faults
