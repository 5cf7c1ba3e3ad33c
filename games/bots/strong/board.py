"""The board game: a move, and the next player's best answer with each two tiles that they may draw."""

from collections import Counter
from functools import cache
from itertools import combinations_with_replacement
from math import comb
from random import Random

from games.bots.strong.candidates import Candidate, candidates
from games.bots.strong.layout import ACROSS, DOWN, Layout, Shape, Tally, numbers_of, pair_tallies, single_tally
from games.bots.strong.worth import Pace, Worth, worth_on
from games.engine.board.rules import TURN_TILES
from games.engine.pieces import Move
from games.engine.position import SeatView, Stack
from games.engine.top import SOLO

PACE = Pace(boxes=(0.44, 0.43, 0.51), points=(1.1, 2.1, 5.3), crosses=0.45)
BREADTH = 40
"""So many moves are weighed against the answer."""
ANSWER = 0.8
"""How much of the answer counts. Not all, because what the opponent cannot use comes back."""
SHEDDING = 0.3
"""For each pip laid: where there is a choice, small tiles are kept, since they fit in more places."""

NUMBERS = range(1, 7)
DRAWS = list(combinations_with_replacement(NUMBERS, 2))
_DRAW = {face: index for index, draw in enumerate(DRAWS) for face in (draw, draw[::-1])}


def choose(view: SeatView, chance: Random) -> Move:
    seats, (bag,) = len(view.sheets), view.stack_sizes
    next_seat, turns = (view.seat + 1) % seats, bag // TURN_TILES
    layout, worth = Layout.of(view.rules, view.grid), worth_on(view.sheets[view.seat], view.rules, PACE, turns // seats)

    if seats == SOLO:
        return candidates(view, layout, lambda _move, tally: worth(tally), 1, chance)[0].move

    def gain(move: Move, tally: Tally) -> float:
        return worth(tally) + (SHEDDING * sum(number for _, number in move) if turns >= seats else 0)

    moves = candidates(view, layout, gain, BREADTH, chance)
    if TURN_TILES - view.hand_sizes[next_seat] > bag or len(view.unseen) < TURN_TILES:
        return moves[0].move
    theirs = Prospects(worth_on(view.sheets[next_seat], view.rules, PACE, max(turns - 1, 0) // seats))
    odds = draw_odds(view.unseen)

    def value(candidate: Candidate) -> float:
        best = theirs.best(layout.after(numbers_of(candidate.move)))
        answer = sum(share * points for share, points in zip(odds, best, strict=True))
        return candidate.gain - ANSWER * answer / (seats - 1)

    return max(moves, key=value).move


def draw_odds(unseen: Stack) -> list[float]:
    left = Counter(number for (number,) in unseen)
    ways = (comb(left[one], 2) if one == other else left[one] * left[other] for one, other in DRAWS)
    return [way / comb(len(unseen), 2) for way in ways]


class Prospects:
    """What each draw would gain one seat."""

    def __init__(self, worth: Worth) -> None:
        self._worth = worth
        self._on_shape, self._on_cell = cache(self._pair_scores), cache(self._single_scores)

    def best(self, layout: Layout) -> list[float]:
        """By draw. A tile that scores nothing is taken to fit somewhere out of the way."""
        best = self._apart(layout)
        for shape in set(layout.spots.values()):
            for draw, worth in self._on_shape(shape):
                if worth > best[draw]:
                    best[draw] = worth
        return best

    def _apart(self, layout: Layout) -> list[float]:
        """With the tiles in no common line: one takes its best cell, the other the best that this leaves."""
        ranked: dict[int, list[tuple[float, int, Tally]]] = {number: [] for number in NUMBERS}
        for cell, (left, right, up, down) in layout.around.items():
            for number, worth, tally in self._on_cell(left + right, up + down, cell in layout.light):
                ranked[number].append((worth, cell, tally))
        for cells in ranked.values():
            cells.sort(reverse=True)
        best = [0.0] * len(DRAWS)
        for one, cells in ranked.items():
            if not cells:
                continue
            worth, first, tally = cells[0]
            in_line = {first, *(layout.beyond(first, step) for step in (ACROSS, -ACROSS, DOWN, -DOWN))}
            for other, seconds in ranked.items():
                both = worth
                for _, second, more in seconds:
                    if second not in in_line:
                        both = self._worth(tally + more)
                        break
                if both > best[draw := _DRAW[one, other]]:
                    best[draw] = both
        return best

    def _single_scores(self, across: int, down: int, is_light: bool) -> list[tuple[int, float, Tally]]:
        tallies = ((number, single_tally(across + number, down + number, is_light)) for number in NUMBERS)
        return [(number, self._worth(tally), tally) for number, tally in tallies if tally]

    def _pair_scores(self, shape: Shape) -> list[tuple[int, float]]:
        return [(_DRAW[face], self._worth(tally)) for face, tally in pair_tallies(shape).items() if face in _DRAW]
