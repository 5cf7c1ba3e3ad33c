from fractions import Fraction
from itertools import combinations

from tournaments.entrants import Entrant, Outcome, Result


def after(players, *rounds):
    """Entrants after rounds such as "1>2 3=4 5+6 7-8 9": a win, a draw, a forfeit, a double one and a bye.

    The first named starts the game. Whoever is not named is absent.
    """
    results = {number: [] for number in range(1, players + 1)}
    for text in rounds:
        played = dict(item for table in text.split() for item in _results(table))
        for number in results:
            results[number].append(played.get(number, Result(Outcome.ABSENT)))
    return [Entrant(number, f"Player {number}", tuple(own)) for number, own in results.items()]


def _results(table):
    if table.isdigit():
        return [(int(table), Result(Outcome.PAIRING_BYE, Fraction(1)))]
    sign = table.strip("0123456789")
    first, second = map(int, table.split(sign))
    sides = {
        ">": [(Outcome.PLAYED, 1), (Outcome.PLAYED, 0)],
        "<": [(Outcome.PLAYED, 0), (Outcome.PLAYED, 1)],
        "=": [(Outcome.PLAYED, 0.5)] * 2,
        "?": [(Outcome.PENDING, 0)] * 2,
        "+": [(Outcome.FORFEIT_WIN, 1), (Outcome.FORFEIT_LOSS, 0)],
        "-": [(Outcome.FORFEIT_LOSS, 0)] * 2,
    }[sign]
    return [
        (number, Result(sides[seat][0], Fraction(sides[seat][1]), (other,), seat))
        for seat, (number, other) in enumerate([(first, second), (second, first)])
    ]


def divisions(numbers, sizes):
    """Every way to seat the numbers at tables of these sizes."""
    if not numbers:
        yield []
        return
    for size in set(sizes):
        others = list(sizes)
        others.remove(size)
        for mates in combinations(numbers[1:], size - 1):
            for rest in divisions([number for number in numbers[1:] if number not in mates], others):
                yield [(numbers[0], *mates), *rest]


def meetings(a, b):
    return sum(
        b.number in own.opponents and own.outcome is other.outcome is Outcome.PLAYED
        for own, other in zip(a.results, b.results, strict=True)
    )


def opponents(pairing):
    return {frozenset(table) for table in pairing.tables}
