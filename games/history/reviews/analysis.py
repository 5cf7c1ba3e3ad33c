"""What each move could have scored, and what its draw was worth. Pure. `docs/players/reviews.md` has the method."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import comb

from games.engine import outcome
from games.engine.notation import write_move
from games.engine.pieces import Hand, Piece, without
from games.engine.position import Turn
from games.engine.prospects import Prospects, prospects
from games.engine.record import Record
from games.engine.replay import replay


@dataclass(frozen=True)
class Verdict:
    """On one move."""

    number: int
    seat: int
    points: int
    best_points: int
    best_move: str
    """The move that was played, unless another scored more."""
    par: float
    """What the best move scores on average, over every draw that the player could have had."""
    is_by_stand_in: bool

    @property
    def missed(self) -> int:
        return self.best_points - self.points

    @property
    def luck(self) -> float:
        return self.best_points - self.par


@dataclass(frozen=True)
class Account:
    """Of one seat, in whole points. Luck and play add up to the total."""

    total: int
    luck: int
    missed: int
    moves: int
    best_moves: int
    stand_in_moves: int

    @property
    def play(self) -> int:
        return self.total - self.luck


def analyse(record: Record) -> list[Verdict]:
    verdicts = []
    kept: dict[tuple[int, int], Hand] = {}
    for number, turn in enumerate(replay(record).turns, 1):
        left = outcome.leavers([event for event in record.events if event.before_move <= number])
        verdicts.append(_verdict(number, turn, kept.get((turn.before.round, turn.seat), ()), turn.seat in left))
        kept[turn.before.round, turn.seat] = turn.laid.hands[turn.seat]
    return verdicts


def account(verdicts: Sequence[Verdict], seat: int) -> Account:
    own = [verdict for verdict in verdicts if verdict.seat == seat]
    return Account(
        total=sum(verdict.points for verdict in own),
        luck=round(sum(verdict.luck for verdict in own)),
        missed=sum(verdict.missed for verdict in own),
        moves=len(own),
        best_moves=sum(not verdict.missed for verdict in own),
        stand_in_moves=sum(verdict.is_by_stand_in for verdict in own),
    )


def biggest_misses(verdicts: Sequence[Verdict], count: int) -> list[Verdict]:
    """Without a stand-in's, which teach the player nothing."""
    misses = [verdict for verdict in verdicts if verdict.missed and not verdict.is_by_stand_in]
    return sorted(misses, key=lambda verdict: -verdict.missed)[:count]


def _verdict(number: int, turn: Turn, left_over: Hand, is_by_stand_in: bool) -> Verdict:
    view = turn.before.view(turn.seat)
    # An exchange or a discard may have taken some of what was left over.
    kept = tuple((Counter(left_over) & Counter(view.hand)).elements())
    drawn = without(view.hand, kept)
    open_to = prospects(view.rules, view.grid, view.sheets[turn.seat], {*view.hand, *view.unseen})
    best = open_to.best(view.hand)
    assert best is not None, "The move that was played was open."
    move = best.move if best.points > turn.score.points else turn.move
    par = _par(open_to, kept, view.unseen + drawn, len(drawn))
    return Verdict(number, turn.seat, turn.score.points, best.points, write_move(move), par, is_by_stand_in)


def _par(open_to: Prospects, kept: Hand, pool: Hand, count: int) -> float:
    draws = _draws(list(Counter(pool).items()), count, kept, 1)
    points = sum(ways * best.points for hand, ways in draws if (best := open_to.best(hand)))
    return points / comb(len(pool), count)


def _draws(pool: list[tuple[Piece, int]], count: int, hand: Hand, ways: int) -> Iterator[tuple[Hand, int]]:
    """Each distinct hand after drawing so many more pieces, with the number of ways to get it."""
    if not count:
        yield hand, ways
        return
    for index, (piece, copies) in enumerate(pool):
        for taken in range(1, min(copies, count) + 1):
            yield from _draws(pool[index + 1 :], count - taken, hand + (piece,) * taken, ways * comb(copies, taken))
