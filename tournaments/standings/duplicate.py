"""Matchpoints: each player against those who held the same cards at other tables.

Two players are compared over the seats whose players stayed at both tables, so a stand-in's points count for nobody.
"""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction

from games.engine.refusals import gettext_noop
from tournaments.entrants import Outcome, Remark, Result
from tournaments.standings.field import HALF, Field, average
from tournaments.standings.working import Comparison, Tally, Term, Tiebreak, Ties, Working, added_up
from tournaments.standings.zatre_points import total_of

MOST_LISTED = 10
"""Of those whom a player was compared with, the closest. All of them would grow with the square of the field."""

_Seats = frozenset[int]


@dataclass(frozen=True)
class _Hand:
    """A player at a table that can be compared."""

    number: int
    seat: int
    totals: Mapping[int, int]
    """Of the whole table, by seat."""
    stayed: _Seats

    def margin(self, stayed_elsewhere: _Seats) -> Fraction:
        """Without a seat in common, those who left count with the points that they had made."""
        others = (self.stayed & stayed_elsewhere) - {self.seat} or self.totals.keys() - {self.seat}
        return self.totals[self.seat] - average(self.totals[seat] for seat in others)


def _work(field: Field, ties: Ties) -> dict[int, Working]:
    terms: dict[int, list[Term]] = {number: [] for number in field.entrants}
    for round in range(1, field.rounds_so_far + 1):
        compared = {number: term for hands in _same_cards(field, round) for number, term in _compare(hands, round)}
        for number, listed in terms.items():
            result = field.result(number, round)
            if result.outcome is not Outcome.PENDING:
                listed.append(compared.get(number) or _not_compared(round, result))
    return {number: added_up(listed) for number, listed in terms.items()}


def _not_compared(round: int, result: Result) -> Term:
    if result.outcome is not Outcome.PLAYED:
        return Term(round, (), HALF * result.points, gettext_noop("No game: half of the round's points"))
    if result.remark is Remark.RULED:
        return Term(round, (), HALF * result.points, gettext_noop("Set by an organiser: half of the round's points"))
    if result.has_left:
        return Term(round, (), Fraction(0), gettext_noop("Resigned or ran out of time: nothing"))
    return Term(round, (), HALF, gettext_noop("No table to compare with: the average"))


def _same_cards(field: Field, round: int) -> list[list[_Hand]]:
    groups: dict[tuple[int, int], list[_Hand]] = defaultdict(list)
    for number in field.entrants:
        if hand := _hand(field, number, round):
            groups[len(hand.totals), hand.seat].append(hand)
    return [hands for hands in groups.values() if len(hands) > 1]


def _hand(field: Field, number: int, round: int) -> _Hand | None:
    """None unless the whole table played, to its own result: with a seat empty it is another game."""
    own = field.result(number, round)
    if own.seat is None or not own.opponents or own.remark is Remark.RULED:
        return None
    others = [field.result(opponent, round) for opponent in own.opponents]
    table = [*others[: own.seat], own, *others[own.seat :]]
    totals = {seat: total for seat, result in enumerate(table) if (total := total_of(result)) is not None}
    if len(totals) < len(table):
        return None
    return _Hand(number, own.seat, totals, frozenset(seat for seat, result in enumerate(table) if not result.has_left))


def _compare(hands: Sequence[_Hand], round: int) -> Iterator[tuple[int, Term]]:
    """For those who stayed. Each of them has beaten all who left."""
    leavers = [Comparison(hand.number) for hand in hands if hand.seat not in hand.stayed]
    alike: dict[_Seats, list[_Hand]] = defaultdict(list)
    for hand in hands:
        if hand.seat in hand.stayed:
            alike[hand.stayed].append(hand)
    for stayed, group in alike.items():
        ladders = {seats: sorted((hand.margin(stayed), hand.number) for hand in them) for seats, them in alike.items()}
        for hand in group:
            yield hand.number, _term(round, hand, ladders, leavers, others=len(hands) - 1)


def _term(
    round: int,
    hand: _Hand,
    ladders: Mapping[_Seats, Sequence[tuple[Fraction, int]]],
    leavers: Sequence[Comparison],
    others: int,
) -> Term:
    # The player is on one of the ladders, level with themselves.
    beaten, level, near = len(leavers), -1, []
    for seats, ladder in ladders.items():
        own = hand.margin(seats)
        below = bisect_left(ladder, own, key=_margin_of)
        beaten, level = beaten + below, level + bisect_right(ladder, own, key=_margin_of) - below
        around = ladder[max(0, below - MOST_LISTED) : below + MOST_LISTED + 1]
        near += [(abs(own - margin), number, own, margin) for margin, number in around if number != hand.number]
    closest = [Comparison(number, own, margin) for _gap, number, own, margin in sorted(near)[:MOST_LISTED]]
    listed = tuple(sorted([*closest, *leavers[:MOST_LISTED]][:MOST_LISTED], key=lambda each: each.number))
    return Term(
        round,
        tuple(each.number for each in listed),
        (beaten + HALF * level) / others,
        gettext_noop("The share beaten of those who had the same deal and seat"),
        tally=Tally(beaten, level, others, listed),
    )


def _margin_of(rung: tuple[Fraction, int]) -> Fraction:
    return rung[0]


DUPLICATE = Tiebreak(
    gettext_noop("Duplicate"),
    gettext_noop(
        "For each round, the share of those with the same deal and seat whose margin at their table was smaller."
    ),
    _work,
)
