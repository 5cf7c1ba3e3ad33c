"""Results and workings as JSON, and back. Fractions stay exact."""

from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache
from typing import Any

from tournaments.entrants import Outcome, Remark, Result
from tournaments.standings import TIEBREAKS, Comparison, Tally, Term, Working

_PRECISION = 10**18
_MIDDLE = 10**27
"""Far above any total at that precision, so that each part of a key has the same number of digits."""


@lru_cache(maxsize=4096)
def read_fraction(text: str) -> Fraction:
    """A tournament has few different values, and parsing is most of the cost of reading a row."""
    return Fraction(text)


def sort_key(points: Fraction, workings: Mapping[str, Working]) -> str:
    """Only digits, which every collation puts in the same order."""
    costs = [working.total * (1 if TIEBREAKS[code].lower_is_better else -1) for code, working in workings.items()]
    return "".join(f"{_MIDDLE + int(cost * _PRECISION):028}" for cost in (-points, *costs))


def write_result(result: Result) -> list[Any]:
    remark = [result.remark.value] if result.remark else []
    return [result.outcome.value, str(result.points), list(result.opponents), result.seat, result.total, *remark]


def read_result(written: list[Any]) -> Result:
    outcome, points, opponents, seat, total, *remark = written
    return Result(Outcome(outcome), read_fraction(points), tuple(opponents), seat, total, *map(Remark, remark))


def write_working(working: Working) -> list[Any]:
    return [[_write_term(term) for term in working.terms], str(working.total), working.note]


def read_working(written: list[Any]) -> Working:
    terms, total, note = written
    return Working(tuple(map(_read_term, terms)), read_fraction(total), note)


def _write_term(term: Term) -> list[Any]:
    written = [term.round, list(term.opponents), str(term.value), term.note, term.cut, list(map(str, term.factors))]
    return [*written, _write_tally(term.tally)] if term.tally else written


def _read_term(written: list[Any]) -> Term:
    number, opponents, value, note, cut, factors, *tally = written
    product = tuple(map(read_fraction, factors))
    return Term(number, tuple(opponents), read_fraction(value), note, cut, product, *map(_read_tally, tally))


def _write_tally(tally: Tally) -> list[Any]:
    closest = [
        [each.number] if each.own_margin is None else [each.number, str(each.own_margin), str(each.their_margin)]
        for each in tally.closest
    ]
    return [tally.beaten, tally.level, tally.compared, closest]


def _read_tally(written: list[Any]) -> Tally:
    beaten, level, compared, closest = written
    listed = tuple(Comparison(number, *map(read_fraction, margins)) for number, *margins in closest)
    return Tally(beaten, level, compared, listed)
