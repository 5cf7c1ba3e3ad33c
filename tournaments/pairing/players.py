"""What the past rounds mean for the next one."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from fractions import Fraction

from tournaments.entrants import Entrant, Outcome, Result


@dataclass(frozen=True)
class Player:
    number: int
    points: Fraction
    met: Counter[int]
    """The number of games against each opponent. A forfeit is no meeting."""
    seats: tuple[int, ...]
    """The seat in each game that was played."""
    table_sizes: tuple[int, ...]
    had_free_point: bool

    @property
    def rank(self) -> tuple[Fraction, int]:
        return -self.points, self.number


def players_of(entrants: Sequence[Entrant], sitting_out: Collection[int]) -> list[Player]:
    """Those who are to be paired, the leader first."""
    games = {
        (entrant.number, index)
        for entrant in entrants
        for index, result in enumerate(entrant.results)
        if is_game(result)
    }
    players = [_player(entrant, games) for entrant in entrants if entrant.number not in sitting_out]
    return sorted(players, key=lambda player: player.rank)


def is_game(result: Result) -> bool:
    return result.outcome in (Outcome.PLAYED, Outcome.PENDING) and bool(result.opponents)


def pairing_points(result: Result) -> Fraction:
    """A game that still runs counts as a draw, as an adjourned one does in chess."""
    return Fraction(1, 2) if result.outcome is Outcome.PENDING else result.points


def _player(entrant: Entrant, games: Collection[tuple[int, int]]) -> Player:
    played = {
        index: result
        for index, result in enumerate(entrant.results)
        if is_game(result) and any((other, index) in games for other in result.opponents)
    }
    return Player(
        number=entrant.number,
        points=sum(map(pairing_points, entrant.results), Fraction(0)),
        # At a larger table the game goes on without a no-show, whom the others have then not met.
        met=Counter(other for index, result in played.items() for other in result.opponents if (other, index) in games),
        seats=tuple(result.seat for result in played.values() if result.seat is not None),
        table_sizes=tuple(len(result.opponents) + 1 for result in played.values()),
        had_free_point=any(
            result.outcome is Outcome.PAIRING_BYE or (result.points >= 1 and index not in played)
            for index, result in enumerate(entrant.results)
        ),
    )
