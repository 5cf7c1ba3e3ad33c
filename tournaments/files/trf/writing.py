"""Writes TRF-16, with the lines that pairing programs add to it."""

from collections.abc import Mapping
from fractions import Fraction

from games.engine.refusals import gettext_noop
from games.lib.text import one_line
from tournaments.entrants import FIXED_POINTS, Entrant, Outcome, Result
from tournaments.files.trf.report import BadTrf, Report

_NAME_WIDTH = 33
_PLAYED = {Fraction(1): "1", Fraction(1, 2): "=", Fraction(0): "0"}
_MARKS = {
    Outcome.FORFEIT_WIN: "+",
    Outcome.FORFEIT_LOSS: "-",
    Outcome.PAIRING_BYE: "U",
    Outcome.FULL_BYE: "F",
    Outcome.HALF_BYE: "H",
    Outcome.ABSENT: "Z",
    Outcome.PENDING: " ",
}


def write_trf(report: Report, ranks: Mapping[int, int] | None = None) -> str:
    """`ranks`, by starting number, fills the column of that name."""
    lines = [f"012 {one_line(report.name)}", f"062 {len(report.entrants)}"]
    lines.append(f"092 Individual: {'Round-Robin' if report.is_round_robin else 'Swiss-System'}")
    for entrant in sorted(report.entrants, key=lambda entrant: entrant.number):
        lines.append(_player_line(entrant, (ranks or {}).get(entrant.number), report.sitting_out.get(entrant.number)))
    if report.rounds:
        lines.append(f"XXR {report.rounds}")
    if report.tiebreaks:
        lines.append(f"XXT {' '.join(report.tiebreaks)}")
    lines.append(f"XXC {'white1' if report.top_starts else 'black1'}")
    return "".join(f"{line}\r\n" for line in lines)


def _player_line(entrant: Entrant, rank: int | None, sitting_out: Outcome | None) -> str:
    name = one_line(entrant.name)[:_NAME_WIDTH]
    rating = min(entrant.rating, 9999) if entrant.rating > 0 else ""
    results = list(entrant.results)
    if sitting_out:
        results.append(Result(sitting_out, FIXED_POINTS.get(sitting_out, Fraction(0))))
    # gacrux refuses the file unless the points include the bye to come.
    points = float(sum(result.points for result in results))
    details = f"001 {entrant.number:4}      {name:{_NAME_WIDTH}} {rating:>4}"
    return f"{details:80}{points:4.1f} {rank or '':>4}{''.join(map(_cell, results))}"


def _cell(result: Result) -> str:
    if len(result.opponents) > 1:
        raise BadTrf(gettext_noop("A tournament report file can only hold tables of two."))
    mark = _PLAYED[result.points] if result.outcome is Outcome.PLAYED else _MARKS[result.outcome]
    if not result.opponents:
        return f"  0000 - {mark}"
    return f"  {result.opponents[0]:4} {'w' if result.seat == 0 else 'b'} {mark}"
