"""FIDE's Dutch system (C.04.3, 2026), as gacrux computes it."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from decimal import Decimal
from typing import Any

from gacrux.gacruxexeptions import GacruxNoLegalPairing

from tournaments.entrants import Entrant, Outcome, Result
from tournaments.pairing.gacrux_engine import DutchEngine
from tournaments.pairing.players import is_game, pairing_points
from tournaments.pairing.tables import NoLegalPairing, Table

SCORES = {"W": Decimal(1), "D": Decimal("0.5"), "L": Decimal(0), "Z": Decimal(0)}
LETTERS = {Decimal(1): "W", Decimal("0.5"): "D"}


def pair_dutch(entrants: Sequence[Entrant], present: Collection[int], *, rounds: int, top_starts: bool) -> list[Table]:
    """Tables for those present, in no order. The bye is a table of one. Raises NoLegalPairing."""
    # gacrux needs its competitors numbered from 1 without gaps; 0 is the bye.
    numbers = sorted(entrant.number for entrant in entrants)
    ids = {number: index for index, number in enumerate(numbers, 1)}
    played = len(entrants[0].results)
    tournament = {
        "tournamentType": "Swiss",
        "teamTournament": False,
        "numRounds": max(rounds, played + 1),
        "currentRound": played,
        "scoreSystem": {"game": SCORES},
        "gameList": list(_games(entrants, ids)),
        # Without "topColor" and "random", gacrux draws lots.
        "topColor": "w" if top_starts else "b",
        "competitors": [{"cid": cid, "present": number in present, "random": cid} for number, cid in ids.items()],
    }
    try:
        brackets = DutchEngine(tournament, played + 1, {"experimental": [], "verbose": 0}).compute_pairing(False)
    except GacruxNoLegalPairing as error:
        raise NoLegalPairing(str(error)) from error
    pairs = [(pair["w"], pair["b"]) for bracket in brackets for pair in bracket["pairs"]]
    return [tuple(numbers[cid - 1] for cid in pair if cid) for pair in pairs]


def _games(entrants: Sequence[Entrant], ids: Mapping[int, int]) -> Iterator[dict[str, Any]]:
    for index, results in enumerate(zip(*(entrant.results for entrant in entrants), strict=True), 1):
        result_of = {entrant.number: result for entrant, result in zip(entrants, results, strict=True)}
        for number, result in result_of.items():
            game = {"round": index, "rated": False, "white": _side(ids[number], result)}
            other = result.opponents[0] if result.opponents else None
            if other is None or other not in result_of:
                # gacrux knows the pairing's bye as a game played against nobody.
                yield game | {"played": result.outcome is Outcome.PAIRING_BYE}
                continue
            reply = result_of[other]
            if (result.seat != 0, number) < (reply.seat != 0, other):
                yield game | {"played": is_game(result) and is_game(reply), "black": _side(ids[other], reply)}


def _side(cid: int, result: Result) -> dict[str, Any]:
    points = pairing_points(result)
    score = Decimal(points.numerator) / points.denominator
    return {"cid": cid, "score": score, "result": LETTERS.get(score, "L" if is_game(result) else "Z")}
