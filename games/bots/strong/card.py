"""The card game: a move, the next player's likely answers, and at two seats the move after each answer."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from heapq import nlargest
from math import comb
from operator import sub
from random import Random

from games.bots.strong.candidates import Candidate, candidates
from games.bots.strong.layout import Layout, Numbers, Shape, Tally, numbers_of, pair_tallies
from games.bots.strong.worth import Pace, worth_on
from games.engine.card.deck import DECK, TURNS_PER_ROUND
from games.engine.pieces import Hand, Move, Piece, piece_of, without
from games.engine.position import SeatView
from games.engine.top import SOLO

PACE = Pace(boxes=(0.38, 0.4, 0.7), points=(1.0, 3.3, 5.9))
BREADTH = 40
"""So many moves are weighed against the answer."""
FINALISTS = 5
"""So many of those are followed through the answer to the next move."""
FOLLOW_UP_HOPE = 0.35
"""How much of a next move counts while the answer may still spoil it."""
FOLLOW_UP = 0.7
"""How much it counts after the answer. Not all, because it gives the opponent something in turn."""
RARE = 0.03
"""An answer that is less likely is not played out."""

CARDS = sorted(set(DECK))
_KIND = {face: kind for kind, card in enumerate(CARDS) for face in (card, card[::-1])}
_OWN_LINE = {10: 1.5, 11: 3.0, 12: 5.0}
RESERVE = [_OWN_LINE.get(sum(card), 0.0) + 1.5 * (0 in card) for card in CARDS]
"""Every card is laid sooner or later, so what it would score on any turn is no reason to lay it now."""


def choose(view: SeatView, chance: Random) -> Move:
    search = _Search(view)
    if len(view.sheets) == SOLO:
        # A solo's next table and hand do not depend on the move, so only the sheet counts.
        return candidates(view, search.layout, lambda _move, tally: search.mine.worth(tally), 1, chance)[0].move
    moves = candidates(view, search.layout, search.gain, BREADTH, chance)
    finalists = nlargest(FINALISTS, moves, key=search.glance)
    can_follow_up = len(view.sheets) == 2 and view.hand_sizes[search.next_seat] and len(view.hand) > 1
    return (max(finalists, key=search.study) if can_follow_up else finalists[0]).move


class Prospects:
    """What each kind of card would gain one seat."""

    def __init__(self, view: SeatView, seat: int) -> None:
        seats = len(view.sheets)
        later_rounds = (view.rules.usual_moves(seats) - (view.round + 1) * TURNS_PER_ROUND) // seats
        cards = view.hand_sizes[seat] + view.stack_sizes[seat]
        laid_now = 2 if seat == view.seat and not view.grid else 1
        self.worth = worth_on(view.sheets[seat], view.rules, PACE, max(cards - laid_now, 0) + later_rounds)
        self._on_shape = cache(self._scores)

    def best(self, layout: Layout) -> list[float]:
        """By kind of card, on its best spot."""
        best = [0.0] * len(CARDS)
        for shape in set(layout.spots.values()):
            for kind, worth, _ in self._on_shape(shape):
                if worth > best[kind]:
                    best[kind] = worth
        return best

    def best_moves(self, layout: Layout) -> dict[int, Numbers]:
        """For the kinds that can score."""
        best, moves = [0.0] * len(CARDS), {}
        for (first, step), shape in layout.spots.items():
            for kind, worth, (one, other) in self._on_shape(shape):
                if worth > best[kind]:
                    best[kind], moves[kind] = worth, ((first, one), (first + step, other))
        return dict(moves)

    def net(self, layout: Layout) -> list[float]:
        return list(map(sub, self.best(layout), RESERVE, strict=True))

    def _scores(self, shape: Shape) -> list[tuple[int, float, tuple[int, int]]]:
        return [(_KIND[face], self.worth(tally), face) for face, tally in pair_tallies(shape).items() if face in _KIND]


class _Search:
    def __init__(self, view: SeatView) -> None:
        self.view, self.layout = view, Layout.of(view.rules, view.grid)
        self.next_seat = (view.seat + 1) % len(view.sheets)
        self.mine, self.theirs = Prospects(view, view.seat), Prospects(view, self.next_seat)
        self.unseen = Counter(_KIND[card] for card in view.unseen)

    def gain(self, move: Move, tally: Tally) -> float:
        spent = sum(RESERVE[_KIND[move[at].number, move[at + 1].number]] for at in range(0, len(move), 2))
        return self.mine.worth(tally) - spent

    def glance(self, candidate: Candidate) -> float:
        """The more opponents there are, the less one of them matters, and the less of the layout lasts a round."""
        layout = self.layout.after(numbers_of(candidate.move))
        theirs = self.theirs.net(layout)
        answer = sum(odds * theirs[kind] for kind, odds in self._answers(theirs))
        follow_up = self._follow_up(layout, self._kept(candidate.move))
        return candidate.gain + (FOLLOW_UP_HOPE * follow_up - answer) / (len(self.view.sheets) - 1)

    def study(self, candidate: Candidate) -> float:
        layout, kept = self.layout.after(numbers_of(candidate.move)), self._kept(candidate.move)
        theirs, answers = self.theirs.net(layout), self.theirs.best_moves(layout)
        value, undisturbed = candidate.gain, self._follow_up(layout, kept)
        for kind, odds in self._answers(theirs):
            is_played_out = odds >= RARE and kind in answers
            follow_up = self._follow_up(layout.after(answers[kind]), kept) if is_played_out else undisturbed
            value += odds * (FOLLOW_UP * follow_up - theirs[kind])
        return value

    def _kept(self, move: Move) -> Hand:
        return without(self.view.hand, map(piece_of, self.view.rules.split(move)))

    def _answers(self, worths: Sequence[float]) -> Iterator[tuple[int, float]]:
        return best_of_hand(self.unseen, worths, self.view.hand_sizes[self.next_seat])

    def _follow_up(self, layout: Layout, kept: Sequence[Piece]) -> float:
        """The mean gain of the next move, from the cards kept and the one to be drawn."""
        if not kept:
            return 0.0
        mine = self.mine.net(layout)
        held = max(mine[_KIND[card]] for card in kept)
        if not self.view.stack_sizes[self.view.seat]:
            return held
        better = sum((mine[kind] - held) * copies for kind, copies in self.unseen.items() if mine[kind] > held)
        return held + better / len(self.view.unseen)


def best_of_hand(unseen: Counter[int], worths: Sequence[float], size: int) -> Iterator[tuple[int, float]]:
    """For each kind of card, the chance that it is the best in a hand of this size."""
    left = unseen.total()
    hands = no_better = comb(left, size)
    for kind in sorted(unseen, key=worths.__getitem__, reverse=True):
        left -= unseen[kind]
        worse = comb(left, size)
        yield kind, (no_better - worse) / hands
        no_better = worse
