"""Swiss tournaments with random results and the mishaps of real ones."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from random import Random

from tournaments.entrants import FIXED_POINTS, Entrant, Outcome, Result, place_points
from tournaments.pairing import Pairing, pair_swiss


@dataclass(frozen=True)
class Round:
    entrants: tuple[Entrant, ...]
    """As they stood before the round."""
    sitting_out: Mapping[int, Outcome]
    top_starts: bool
    pairing: Pairing


@dataclass(frozen=True)
class Odds:
    """Each player draws one of `place_count` places, and the lowest wins. So one game in `place_count` is a draw."""

    place_count: int = 6
    starter_advantage: int = 0
    """Subtracted from the place of the player who starts."""


EVEN_ODDS = Odds()


def field_of(players: int) -> tuple[Entrant, ...]:
    return tuple(Entrant(number, f"Player {number}") for number in range(1, players + 1))


def simulate(
    players: int, rounds: int, *, seed: int, table_size: int = 2, mishaps: float = 0, odds: Odds = EVEN_ODDS
) -> Iterator[Round]:
    """`mishaps` is a player's chance of a no-show in a round. Byes, withdrawals and late entries scale with it."""
    chance = Random(seed)
    entrants, top_starts = field_of(players), chance.random() < 0.5
    withdrawn: set[int] = set()
    for played in range(rounds):
        if played and chance.random() < 3 * mishaps:
            number = len(entrants) + 1
            entrants += (Entrant(number, f"Player {number}", (Result(Outcome.ABSENT),) * played),)
        withdrawn |= {entrant.number for entrant in entrants if chance.random() < mishaps / 4}
        sitting_out = {entrant.number: Outcome.HALF_BYE for entrant in entrants if chance.random() < mishaps / 2}
        sitting_out |= dict.fromkeys(withdrawn, Outcome.ABSENT)
        pairing = pair_swiss(
            entrants, rounds=rounds, table_size=table_size, sitting_out=sitting_out, top_starts=top_starts
        )
        yield Round(entrants, sitting_out, top_starts, pairing)
        entrants = play(entrants, pairing, sitting_out, chance, mishaps, odds)


def play(
    entrants: Sequence[Entrant],
    pairing: Pairing,
    sitting_out: Mapping[int, Outcome],
    chance: Random,
    no_shows: float = 0,
    odds: Odds = EVEN_ODDS,
) -> tuple[Entrant, ...]:
    unpaired = {**sitting_out, **dict.fromkeys(pairing.byes, Outcome.PAIRING_BYE)}
    results = {number: Result(outcome, FIXED_POINTS.get(outcome, Fraction(0))) for number, outcome in unpaired.items()}
    for table in pairing.tables:
        places = {number: chance.randrange(odds.place_count) for number in table if chance.random() >= no_shows}
        if table[0] in places:
            places[table[0]] -= odds.starter_advantage
        for seat, number in enumerate(table):
            others = tuple(other for other in table if other != number)
            if number not in places:
                outcome, points = Outcome.FORFEIT_LOSS, Fraction(0)
            elif len(places) == 1:
                outcome, points = Outcome.FORFEIT_WIN, Fraction(1)
            else:
                rivals = [places[other] for other in others if other in places]
                outcome, points = Outcome.PLAYED, place_points(places[number], rivals)
            results[number] = Result(outcome, points, others, seat)
    return tuple(replace(entrant, results=(*entrant.results, results[entrant.number])) for entrant in entrants)
