"""bot-strong against bot-medium: 400 two-player games for each rule set, each deal from both seats.

It uses every core, or as many processes as BENCHMARK_PROCESSES says. The results do not depend on that.
"""

import os
import sys
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import partial
from itertools import chain
from math import sqrt
from random import Random
from statistics import NormalDist, fmean, pvariance

from benchmarks.figures import Figure
from games.bots import BOTS
from games.engine.rule_sets import rules_named

DEALS = 200
TARGETS = {"card": 80, "board": 70}
Z = NormalDist().inv_cdf(0.975)


@dataclass(frozen=True)
class Result:
    """One game, as it went for bot-strong."""

    margin: int
    seconds: list[float]
    """The CPU time of each move."""

    @property
    def share(self) -> float:
        return 0.5 if self.margin == 0 else float(self.margin > 0)


def run() -> Iterator[Figure]:
    with ProcessPoolExecutor(_processes()) as pool:
        for name, target in TARGETS.items():
            deals = []
            for done, both in enumerate(pool.map(partial(_play_deal, name), range(DEALS)), 1):
                deals.append(both)
                if done % 20 == 0:
                    print(f"  {name}: {done} of {DEALS} deals", file=sys.stderr, flush=True)
            yield from _figures(name, target, deals)


def interval(shares: Sequence[float]) -> tuple[float, float]:
    """Wilson's 95% interval for the mean of the deals' shares.

    The two games of a deal are not independent, so the number of trials is the one that explains the variance between
    deals. Without any variance, each deal counts once.
    """
    rate, variance = fmean(shares), pvariance(shares)
    trials = len(shares) * (rate * (1 - rate) / variance if variance else 1)
    centre, spread = rate + Z**2 / (2 * trials), Z * sqrt(rate * (1 - rate) / trials + (Z / (2 * trials)) ** 2)
    scale = 1 + Z**2 / trials
    return (centre - spread) / scale, (centre + spread) / scale


def _figures(name: str, target: int, deals: list[list[Result]]) -> Iterator[Figure]:
    games = list(chain.from_iterable(deals))
    shares = [fmean(game.share for game in both) for both in deals]
    low, high = interval(shares)
    won, drawn, lost = (sum(game.share == share for game in games) for share in (1, 0.5, 0))
    detail = (
        f"95% confidence interval {low:.1%} to {high:.1%}; {won} won, {drawn} drawn, {lost} lost; "
        f"mean margin {fmean(game.margin for game in games):.1f} points"
    )
    yield Figure(f"Share of {name} games won", 100 * fmean(shares), "%", at_least=target, detail=detail)
    seconds = [move for game in games for move in game.seconds]
    detail = f"CPU time; mean {fmean(seconds) * 1000:.0f} ms"
    yield Figure(f"Slowest move of the {name} games", max(seconds), "s", at_most=2, detail=detail)


def _play_deal(name: str, deal: int) -> list[Result]:
    return [_play(name, f"benchmark {name} {deal}", seat) for seat in (0, 1)]


def _play(name: str, seed: str, seat: int) -> Result:
    rules, chance, seconds = rules_named(name, {}), Random(f"{seed} {seat}"), []
    position = rules.start(rules.deal(seed, 2), 2)
    while (mover := position.to_move) is not None:
        view, start = position.view(mover), time.process_time()
        move = BOTS["bot-strong" if mover == seat else "bot-medium"](view, chance)
        if mover == seat:
            seconds.append(time.process_time() - start)
        position = position.play(move).after
    return Result(position.totals[seat] - position.totals[1 - seat], seconds)


def _processes() -> int | None:
    text = os.environ.get("BENCHMARK_PROCESSES", "")
    if text and not (text.isdecimal() and int(text) > 0):
        sys.exit(f"BENCHMARK_PROCESSES must be a whole number from 1 up, not “{text}”.")
    return int(text) if text else None
