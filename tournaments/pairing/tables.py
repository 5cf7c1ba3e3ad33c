"""A round's tables, and the rules that they may break."""

from dataclasses import dataclass
from enum import StrEnum

TABLE_SIZES = range(2, 7)

Table = tuple[int, ...]
"""Starting numbers in seat order. Seat 0 starts the game."""


class Relaxation(StrEnum):
    """The rules that give way when a round has no legal pairing, in the order in which they do."""

    STARTS = "starts"
    """Two players meet who both must start, or both must not."""
    SECOND_BYE = "second_bye"
    """The bye goes to someone who has had a full point without playing."""
    REPEAT_MEETING = "repeat_meeting"


@dataclass(frozen=True)
class Pairing:
    tables: tuple[Table, ...]
    """The top table comes first."""
    byes: tuple[int, ...] = ()
    """Those who are there to play and have no table."""
    relaxed: tuple[Relaxation, ...] = ()


class NoLegalPairing(Exception):
    """Every pairing of the round breaks a rule."""


def table_sizes(players: int, table_size: int) -> list[int]:
    """As few tables as seat everyone, differing by at most one player. The larger come first."""
    count = -(-players // table_size)
    return [players // count + (index < players % count) for index in range(count)]
