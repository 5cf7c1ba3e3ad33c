"""How large a Swiss field may be, and how many rounds it has room for if everyone stays and plays every game."""

from math import comb

from tournaments.pairing.round_robin import round_robin_rounds
from tournaments.pairing.tables import table_sizes

MAX_SWISS_ENTRIES = 800
"""The largest field whose worst round is paired in 30 s of CPU time and 500 MB, as `benchmarks/pairing.py` checks."""


def most_rounds(players: int, table_size: int) -> int:
    """A longer tournament is certain to need a relaxation."""
    if players < 2 or table_size == 2:
        return round_robin_rounds(players)
    sizes = table_sizes(players, table_size)
    if len(sizes) < sizes[0]:
        # There are too few tables to part all those who shared the largest.
        return 1
    return comb(players, 2) // sum(comb(size, 2) for size in sizes)


def safe_rounds(players: int, table_size: int) -> int:
    """So many rounds have a pairing without a relaxation, whoever wins."""
    if players < 2:
        return 0
    sizes = table_sizes(players, table_size)
    if table_size == 2:
        # Those who started their last game may always meet those who did not, the bye filling the smaller half.
        # By Hall's theorem the halves can be matched while nobody has met more than half of the other one.
        return len(sizes) // 2 + 1
    # By the Hajnal-Szemerédi theorem, tables of strangers exist while everyone has met fewer than there are tables.
    return (len(sizes) - 1) // (sizes[0] - 1) + 1
