"""A Swiss round, at any size of table."""

from collections.abc import Mapping, Sequence

from tournaments.entrants import Entrant, Outcome
from tournaments.pairing.larger_tables import pair_larger_tables
from tournaments.pairing.players import players_of
from tournaments.pairing.tables import TABLE_SIZES, NoLegalPairing, Pairing, Relaxation
from tournaments.pairing.tables_of_two import pair_tables_of_two


def pair_swiss(
    entrants: Sequence[Entrant],
    *,
    rounds: int,
    table_size: int = 2,
    sitting_out: Mapping[int, Outcome] = frozendict(),
    top_starts: bool = True,
    relax: bool = True,
) -> Pairing:
    """Pairs the round after the entrants' last result. Those who sit it out get neither a table nor a bye.

    `top_starts` is the lot drawn before round 1: whether the first seed starts at the top table.
    Without `relax`, raises NoLegalPairing instead of breaking a rule.
    """
    if table_size not in TABLE_SIZES:
        raise ValueError(f"A table seats {TABLE_SIZES[0]} to {TABLE_SIZES[-1]} players, not {table_size}.")
    players = players_of(entrants, sitting_out)
    if len(players) < 2:
        relaxed = tuple(Relaxation.SECOND_BYE for player in players if player.had_free_point)
        pairing = Pairing((), tuple(player.number for player in players), relaxed)
    elif table_size == 2:
        pairing = pair_tables_of_two(entrants, players, rounds=rounds, top_starts=top_starts)
    else:
        pairing = pair_larger_tables(players, table_size=table_size, top_starts=top_starts)
    if pairing.relaxed and not relax:
        raise NoLegalPairing(f"No pairing keeps every rule. The best one needs: {', '.join(pairing.relaxed)}.")
    return pairing
