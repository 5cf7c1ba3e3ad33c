"""The shuffle that lets anyone check a deal. `docs/players/records.md` describes it for other programs."""

from collections.abc import Sequence
from hashlib import sha256


def seed_hash(seed: str) -> str:
    """What is shown from the start: it fixes the seed without giving it away."""
    return sha256(seed.encode()).hexdigest()


def shuffled[T](pieces: Sequence[T], seed: str, number: int) -> tuple[T, ...]:
    """Orders the pieces by the SHA-256 of `SEED:NUMBER:PLACE`. A game's shuffles and the places count from 1."""
    places = sorted(range(1, len(pieces) + 1), key=lambda place: sha256(f"{seed}:{number}:{place}".encode()).digest())
    return tuple(pieces[place - 1] for place in places)
