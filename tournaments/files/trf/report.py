"""What a tournament report file says."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from games.engine.refusals import Refusal
from tournaments.entrants import Entrant, Outcome

MOST_ROUNDS = 99
"""The column for points ends at 99.5."""


@dataclass(frozen=True)
class Report:
    name: str
    entrants: tuple[Entrant, ...]
    """With every round that has been paired."""
    rounds: int | None
    """How many are planned."""
    sitting_out: Mapping[int, Outcome]
    """By starting number, those who are not to be paired in the next round."""
    top_starts: bool = True
    """Whether the strongest player starts the game in round 1."""
    is_round_robin: bool = False
    other_pairing_rules: tuple[str, ...] = ()
    """Lines that ask for more than the plain Dutch system, such as acceleration. Standings do not depend on them."""
    tiebreaks: tuple[str, ...] = ()
    """From a line of our own, since FIDE's takes only its own codes."""
    stated_ranks: Mapping[int, int] = field(default_factory=dict, compare=False)
    """By starting number, as read. Many programs put the starting number there, or leave it out."""


class BadTrf(Refusal):
    """A file that is no tournament report, or a tournament that does not fit into one."""

    def __init__(self, sentence: str, **facts: object) -> None:
        super().__init__("bad_trf", sentence, **facts)
