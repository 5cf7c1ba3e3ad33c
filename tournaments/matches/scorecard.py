"""A match's boards and score as anyone who sees it may know them. Pages, mails and the API read only this."""

from dataclasses import dataclass

from games.players.models import Player
from tournaments.entrants import Result
from tournaments.matches import scoring
from tournaments.matches.models import Match
from tournaments.matches.scoring import Contest, Score
from tournaments.models import Sitting
from tournaments.scores import ledger


@dataclass(frozen=True)
class Board:
    number: int
    home: Player
    away: Player
    home_starts: bool
    game_id: int | None
    results: scoring.Board | None
    """None while it is played, and in duplicate while its twin is."""

    @property
    def in_seat_order(self) -> list[Player]:
        return [self.home, self.away] if self.home_starts else [self.away, self.home]

    @property
    def sides(self) -> list[tuple[Player, Result | None]]:
        return list(zip((self.home, self.away), self.results or (None, None), strict=True))


@dataclass(frozen=True)
class Scorecard:
    contests: list[tuple[Contest, list[Board]]]
    score: Score

    @property
    def boards(self) -> list[Board]:
        return [board for _contest, boards in self.contests for board in boards]

    def board_of(self, player: Player | None) -> Board | None:
        return next((board for board in self.boards if player in (board.home, board.away)), None)


def scorecard(match: Match) -> Scorecard:
    """Empty until the start, so that no line-up is seen before both are in."""
    if match.tournament is None:
        return Scorecard([], Score())
    sittings = list(
        Sitting.objects.filter(round__tournament=match.tournament)
        .select_related("table", "entry__player")
        .order_by("table__number", "seat")
    )
    results = ledger.results_of(sittings)
    homes, aways = ([each for each in sittings if each.entry.is_guest == is_guest] for is_guest in (False, True))
    tables = list(zip(homes, aways, strict=True))
    played = [scoring.Board(results[home.entry.number], results[away.entry.number]) for home, away in tables]
    contests = scoring.contests(played, match.is_duplicate)
    shown = [
        (each, [_board(*tables[index], played[index] if each.score else None) for index in each.boards])
        for each in contests
    ]
    return Scorecard(shown, scoring.added_up(contests))


def _board(home: Sitting, away: Sitting, results: scoring.Board | None) -> Board:
    assert home.table is not None
    return Board(home.table.number, home.entry.player, away.entry.player, home.seat == 0, home.table.game_id, results)
