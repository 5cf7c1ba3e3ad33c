"""The standings as rows for a page or a file. They hold only the rounds that are on show."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from tournaments import scores
from tournaments.entrants import Outcome, Remark, Result
from tournaments.models import Entry, Tournament
from tournaments.notices.parts import share_of
from tournaments.scores import ledger
from tournaments.standings import TIEBREAKS, Standing, write_points

_OUTCOMES = {
    Outcome.FORFEIT_WIN: gettext_noop("won by forfeit"),
    Outcome.FORFEIT_LOSS: gettext_noop("not played"),
    Outcome.PAIRING_BYE: gettext_noop("bye"),
    Outcome.FULL_BYE: gettext_noop("bye"),
    Outcome.HALF_BYE: gettext_noop("asked for a bye"),
    Outcome.ABSENT: gettext_noop("not paired"),
    Outcome.PENDING: gettext_noop("playing"),
}
_REMARKS = {
    Remark.RESIGNED: gettext_noop("resigned"),
    Remark.ON_TIME: gettext_noop("ran out of time"),
    Remark.OPPONENT_RESIGNED: gettext_noop("opponent resigned"),
    Remark.OPPONENT_ON_TIME: gettext_noop("opponent ran out of time"),
    Remark.DISQUALIFIED: gettext_noop("disqualified"),
    Remark.OPPONENT_DISQUALIFIED: gettext_noop("opponent disqualified"),
    Remark.OPPONENT_ABSENT: gettext_noop("opponent did not show up"),
    Remark.RULED: gettext_noop("by a ruling"),
}


@dataclass(frozen=True)
class Cell:
    """One player's round."""

    result: Result

    @property
    def points(self) -> str:
        return "" if self.result.outcome == Outcome.PENDING else write_points(self.result.points)

    @property
    def outcome(self) -> str:
        """Empty for a game that was played."""
        return _(_OUTCOMES[self.result.outcome]) if self.result.outcome in _OUTCOMES else ""

    @property
    def note(self) -> str:
        if self.result.has_left and not self.result.opponents and self.result.remark != Remark.DISQUALIFIED:
            return _("unfinished")
        remark = _(_REMARKS[self.result.remark]) if self.result.remark else ""
        return ", ".join(filter(None, (self.outcome, remark)))


@dataclass(frozen=True)
class Row:
    entry: Entry
    standing: Standing
    open_games: int = 0
    top_total: int = 0

    @property
    def share(self) -> str:
        """Of what the top moves score. Empty where there are none."""
        return share_of(self.standing.points, self.top_total) if self.top_total else ""

    @property
    def points(self) -> str:
        return write_points(self.standing.points)

    @property
    def tiebreaks(self) -> list[tuple[str, str]]:
        return [(code, write_points(value)) for code, value in self.standing.tiebreaks.items()]

    @property
    def cells(self) -> list[Cell]:
        return [Cell(result) for result in self.standing.entrant.results]


def rows_of(tournament: Tournament, ranks: Iterable[tuple[int, int]] | None = None) -> list[Row]:
    """For a part of `scores.ranks`, or else all of them, best first. There are none before the start."""
    return as_rows(tournament, scores.lines(tournament, scores.ranks(tournament) if ranks is None else ranks))


def as_rows(tournament: Tournament, lines: Iterable[scores.Line]) -> list[Row]:
    still_open = ledger.open_games(tournament) if tournament.all_at_once else {}
    top_total = ledger.top_total(tournament)
    return [Row(*line, still_open.get(line.entry.number, 0), top_total) for line in lines]


def entries_by_number(tournament: Tournament, only: Collection[int] | None = None) -> dict[int, Entry]:
    entries = tournament.entries.all() if only is None else tournament.entries.filter(number__in=only)
    return {entry.number: entry for entry in entries.select_related("player") if entry.number}


def tiebreaks_of(tournament: Tournament) -> list[dict[str, str]]:
    return [
        {"code": code, "title": _(TIEBREAKS[code].title), "description": _(TIEBREAKS[code].description)}
        for code in tournament.tiebreaks
    ]
