"""The games among those who are tied, as article 6 of FIDE's C.07 has it."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from fractions import Fraction
from itertools import groupby

from games.engine.refusals import gettext_noop
from tournaments.entrants import Outcome
from tournaments.standings.field import HALF, Field, average
from tournaments.standings.working import Term, Tiebreak, Ties, Working

_DECIDED = gettext_noop(
    "The value is the place among the tied players by their games with each other, where 1 is best. "
    "Those who stay level are compared again among themselves."
)
_UNDECIDED = gettext_noop("The value is 0: there is no tie, or the games among the tied players do not decide it.")


def _work(field: Field, ties: Ties) -> dict[int, Working]:
    workings = {}
    for tie in ties:
        numbers = {entrant.number for entrant in tie}
        games = {number: tuple(_games(field, number, numbers)) for number in numbers}
        groups = _ordered(field, numbers, games)
        place = 1
        for group in groups:
            value, note = (place, _DECIDED) if len(groups) > 1 else (0, _UNDECIDED)
            workings.update({number: Working(games[number], Fraction(value), note) for number in group})
            place += len(group)
    return workings


def _games(field: Field, number: int, tied: Collection[int]) -> Iterator[Term]:
    for round, result in enumerate(field.entrants[number].results, 1):
        for opponent in field.opponents_met(result, round):
            theirs = field.result(opponent, round)
            if opponent not in tied or Outcome.PENDING in (result.outcome, theirs.outcome):
                continue
            if len(result.opponents) == 1:
                yield Term(round, (opponent,), result.points, gettext_noop("The result against a tied player"))
            else:
                score = HALF if result.points == theirs.points else Fraction(result.points > theirs.points)
                yield Term(round, (opponent,), score, gettext_noop("1 for the better place, ½ for the same"))


def _ordered(field: Field, tied: set[int], games: dict[int, tuple[Term, ...]]) -> list[set[int]]:
    """Best first. Each part of a tie that has split is a tie of its own."""
    groups, waiting = [], [tied]
    while waiting:
        parts = _split(field, waiting.pop(), games)
        if len(parts) == 1:
            groups += parts
        else:
            waiting += reversed(parts)
    return groups


def _split(field: Field, tied: set[int], games: dict[int, tuple[Term, ...]]) -> list[set[int]]:
    scored, unmet = {}, {}
    for number in tied:
        against = defaultdict(list)
        for game in games[number]:
            if game.opponents[0] in tied:
                against[game.opponents].append(game.value)
        scored[number] = sum(map(average, against.values()), Fraction(0))
        unmet[number] = len(tied) - 1 - len(against)
    order = sorted(tied, key=scored.__getitem__, reverse=True)
    if not any(unmet.values()) or (field.is_round_robin and field.is_over):
        return [set(group) for _, group in groupby(order, key=scored.__getitem__)]
    # With games missing, a player is ahead only if no result of those games could change that (6.3).
    ahead = 0
    while ahead < len(order) - 1 and all(scored[order[ahead]] > scored[n] + unmet[n] for n in order[ahead + 1 :]):
        ahead += 1
    return [*({number} for number in order[:ahead]), set(order[ahead:])]


DIRECT_ENCOUNTER = Tiebreak(
    gettext_noop("Direct encounter"),
    gettext_noop("The place among the tied players by their games with each other, or 0 if those do not decide."),
    _work,
    lower_is_better=True,
)
