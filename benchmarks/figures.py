"""A measured figure and its target."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from statistics import quantiles


@dataclass(frozen=True)
class Figure:
    what: str
    value: float
    unit: str = "×"
    at_most: float | None = None
    at_least: float | None = None
    detail: str = ""

    @property
    def is_missed(self) -> bool:
        is_too_high = self.at_most is not None and self.value > self.at_most
        return is_too_high or (self.at_least is not None and self.value < self.at_least)

    def __str__(self) -> str:
        bounds = {"at most": self.at_most, "at least": self.at_least}
        targets = [f"target {word} {bound:g}" for word, bound in bounds.items() if bound is not None]
        notes = "; ".join(filter(None, [*targets, self.detail]))
        return f"{'MISSED ' * self.is_missed}{self.what}: {self.value:.3g} {self.unit}" + f" ({notes})" * bool(notes)


def seconds_of(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def percentile_95(values: Sequence[float]) -> float:
    return quantiles(values, n=20, method="inclusive")[-1]
