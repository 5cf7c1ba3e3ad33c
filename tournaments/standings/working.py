"""A tie-break and its arithmetic. The value that ranks a player is the total of the working that they are shown."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction

from tournaments.entrants import Entrant
from tournaments.standings.field import Field


@dataclass(frozen=True)
class Comparison:
    """With someone who held the same cards. There are no margins if they left their game."""

    number: int
    own_margin: Fraction | None = None
    their_margin: Fraction | None = None


@dataclass(frozen=True)
class Tally:
    beaten: int
    level: int
    compared: int
    closest: tuple[Comparison, ...]


@dataclass(frozen=True)
class Term:
    round: int
    opponents: tuple[int, ...]
    value: Fraction
    note: str
    """Where the value comes from. Translating it is up to the caller."""
    cut: bool = False
    """Shown, but not counted."""
    factors: tuple[Fraction, ...] = ()
    """Where the value is a product, what was multiplied."""
    tally: Tally | None = None
    """Where the value is a share of matchpoints, whom it was won against."""


@dataclass(frozen=True)
class Working:
    terms: tuple[Term, ...]
    total: Fraction
    note: str = ""
    """How the total follows, where it is not the sum of the terms. Translating it is up to the caller."""


Ties = Sequence[Sequence[Entrant]]
"""The whole field, in groups that are level on points and on every earlier tie-break."""


@dataclass(frozen=True)
class Tiebreak:
    title: str
    description: str
    work: Callable[[Field, Ties], Mapping[int, Working]]
    lower_is_better: bool = False
    is_local: bool = False
    """It reads only the results of a player and their opponents, so it can be worked for a part of the field."""


def added_up(terms: Iterable[Term]) -> Working:
    listed = tuple(terms)
    return Working(listed, sum((term.value for term in listed if not term.cut), Fraction(0)))


def sum_of(terms: Callable[[Field, Entrant], Iterable[Term]]) -> Callable[[Field, Ties], Mapping[int, Working]]:
    """For a tie-break that does not depend on who is tied."""
    return lambda field, ties: {each.number: added_up(terms(field, each)) for tie in ties for each in tie}
