"""What pairing and standings know of a tournament. Pure."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction

MOST_ENTRIES = 2000


class Outcome(StrEnum):
    PLAYED = "played"
    FORFEIT_WIN = "forfeit_win"
    FORFEIT_LOSS = "forfeit_loss"
    """A no-show, and each side of a double forfeit or of a void game."""
    PAIRING_BYE = "pairing_bye"
    FULL_BYE = "full_bye"
    HALF_BYE = "half_bye"
    """Asked for by the player."""
    ABSENT = "absent"
    """Not paired, for no points: before a late entry, or after a withdrawal."""
    PENDING = "pending"
    """The game still runs."""


class Remark(StrEnum):
    """Why a result does not follow from the totals."""

    RESIGNED = "resigned"
    ON_TIME = "on_time"
    OPPONENT_RESIGNED = "opponent_resigned"
    OPPONENT_ON_TIME = "opponent_on_time"
    RULED = "ruled"
    DISQUALIFIED = "disqualified"
    OPPONENT_DISQUALIFIED = "opponent_disqualified"
    OPPONENT_ABSENT = "opponent_absent"
    """The game is void, because this player had given no sign of life either. With no turn, they have missed none."""


@dataclass(frozen=True)
class Result:
    """One entrant's round."""

    outcome: Outcome
    points: Fraction = Fraction(0)
    opponents: tuple[int, ...] = ()
    """The starting numbers of the others at the table, in seat order."""
    seat: int | None = None
    """Counts from 0. Seat 0 starts the game, and stands for White."""
    total: int | None = None
    """Zatre points, where they are known. Of someone who left, only those that they made themselves."""
    remark: Remark | None = None

    @property
    def has_left(self) -> bool:
        return self.remark in (Remark.RESIGNED, Remark.ON_TIME, Remark.DISQUALIFIED)


@dataclass(frozen=True)
class Entrant:
    number: int
    """The starting number, from 1. The strongest has the lowest."""
    name: str
    results: tuple[Result, ...] = ()
    """One for each round so far. All entrants have equally many."""
    rating: int = 0

    @property
    def points(self) -> Fraction:
        return sum((result.points for result in self.results), Fraction(0))


FIXED_POINTS = {
    Outcome.FORFEIT_WIN: Fraction(1),
    Outcome.PAIRING_BYE: Fraction(1),
    Outcome.FULL_BYE: Fraction(1),
    Outcome.HALF_BYE: Fraction(1, 2),
}


def place_points(place: int, other_places: Sequence[int]) -> Fraction:
    """The share of the others that one has beaten, a tie counting half. So every table's winner gets 1."""
    halves = sum(2 if place < other else place == other for other in other_places)
    return Fraction(halves, 2 * len(other_places))
