"""Tournaments for the tests of standings and reports."""

import random
from fractions import Fraction

from tournaments.entrants import FIXED_POINTS, Entrant, Outcome, Result, place_points


def unplayed(outcome, opponents=(), seat=None):
    return Result(outcome, FIXED_POINTS.get(outcome, Fraction(0)), opponents, seat)


def table(totals):
    """From starting number to Zatre points, in seat order. An outcome in place of the points is an unplayed game."""
    results = {}
    for seat, (number, total) in enumerate(totals.items()):
        others = tuple(other for other in totals if other != number)
        if isinstance(total, Outcome):
            results[number] = unplayed(total, others, seat)
        else:
            places = [-totals[other] if isinstance(totals[other], int) else 1 for other in others]
            results[number] = Result(Outcome.PLAYED, place_points(-total, places), others, seat, total)
    return results


def tournament(size, *rounds):
    """A round is a list of tables. Whoever is at none is absent."""
    seated = [{number: result for totals in tables for number, result in table(totals).items()} for tables in rounds]
    absent = Result(Outcome.ABSENT)
    return tuple(Entrant(n, f"Player {n}", tuple(each.get(n, absent) for each in seated)) for n in range(1, size + 1))


def _game(rng, first, second):
    win, loss = Outcome.FORFEIT_WIN, Outcome.FORFEIT_LOSS
    ends = [(1, 0), (0, 1), (1, 1), (win, loss), (loss, win), (loss, loss)]
    return dict(zip((first, second), rng.choices(ends, [8, 8, 4, 1, 1, 1])[0], strict=True))


def simulated_swiss(seed):
    """With late entries, byes, forfeits and withdrawals. Paired by lot, so some meet twice."""
    rng = random.Random(seed)
    size, rounds = rng.randint(6, 20), rng.randint(1, 7)
    stays = {n: range(rng.choice([0] * 8 + [1, 2]), rng.choice([9] * 8 + [1, 2, 4])) for n in range(3, size + 1)}
    played = []
    for index in range(rounds):
        present = [number for number, stay in stays.items() if index in stay]
        tables = [{n: rng.choice([Outcome.HALF_BYE, Outcome.FULL_BYE])} for n in present if rng.random() < 0.1]
        waiting = [1, 2, *(number for number in present if not any(number in bye for bye in tables))]
        rng.shuffle(waiting)
        if len(waiting) % 2:
            tables.append({waiting.pop(): Outcome.PAIRING_BYE})
        played.append(tables + [_game(rng, *pair) for pair in zip(waiting[::2], waiting[1::2], strict=True)])
    return tournament(size, *played)


def simulated_round_robin(seed):
    rng = random.Random(seed)
    size = rng.randint(3, 9)
    circle = [*range(1, size + 1), *([None] * (size % 2))]
    bye = rng.choice([Outcome.ABSENT, Outcome.PAIRING_BYE])
    played = []
    for _ in range((len(circle) - 1) * rng.choice([1, 1, 2])):
        pairs = [(circle[index], circle[-1 - index]) for index in range(len(circle) // 2)]
        played.append([_game(rng, *pair) if all(pair) else {pair[0] or pair[1]: bye} for pair in pairs])
        circle.insert(1, circle.pop())
    return tournament(size, *played)
