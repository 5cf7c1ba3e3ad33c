"""Entrants and their history in, the next round's tables out. Pure."""

from tournaments.pairing.capacity import MAX_SWISS_ENTRIES, most_rounds, safe_rounds
from tournaments.pairing.round_robin import pair_round_robin, round_robin_rounds
from tournaments.pairing.swiss import pair_swiss
from tournaments.pairing.tables import NoLegalPairing, Pairing, Relaxation

__all__ = [
    "MAX_SWISS_ENTRIES",
    "NoLegalPairing",
    "Pairing",
    "Relaxation",
    "most_rounds",
    "pair_round_robin",
    "pair_swiss",
    "round_robin_rounds",
    "safe_rounds",
]
