"""A moment in a game, what one seat knows of it, and the step from one moment to the next."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property
from typing import Any, ClassVar, Protocol

from games.engine.cells import Cell
from games.engine.grid import SCORING_SUMS, Grid, Line
from games.engine.options import Option
from games.engine.pieces import Hand, Laid, Move, Piece, piece_of, without
from games.engine.refusals import IllegalMove, gettext_noop
from games.engine.sheet import Sheet
from games.engine.top import SOLO, top_move

_BLANK_SHEET = Sheet()

Stack = tuple[Piece, ...]
Deal = tuple[tuple[Stack, ...], ...]
"""For each round, the stacks in drawing order."""


class AsideKind(StrEnum):
    EXCHANGED = "exchanged"
    DISCARDED = "discarded"
    PASSED = "passed"
    NEW_ROUND = "new_round"


@dataclass(frozen=True)
class Aside:
    """Something that happened by itself after a move. It names no hidden piece."""

    kind: AsideKind
    seat: int


@dataclass(frozen=True)
class Score:
    """What a move earns."""

    lines: tuple[Line, ...]
    sheet: Sheet
    points: int
    super_bonus: bool = False

    @property
    def sums(self) -> list[int]:
        return sorted(line.total for line in self.lines)


class Rules(Protocol):
    """One way to play Zatre, with its options chosen. Everything outside the engine talks to this."""

    name: ClassVar[str]
    version: ClassVar[int]
    offers: ClassVar[tuple[Option, ...]]
    seat_counts: ClassVar[range]
    """For a game against others. A solo has one seat."""
    can_run_long: ClassVar[bool]
    """Whether a seat can come to more than its share of `usual_moves`."""
    has_own_stacks: ClassVar[bool]
    """Then the deal alone says what a seat will draw."""
    centre: ClassVar[Cell]
    pieces: ClassVar[Stack]
    board: ClassVar[frozenset[Cell]]
    """Empty for a table without an edge."""
    light_cells: ClassVar[frozenset[Cell]]

    def options(self) -> dict[str, Any]:
        """The chosen value of each option that it offers, by name."""

    def usual_moves(self, seats: int) -> int:
        """How many moves a whole game has, for planning its time."""

    def rounds(self, seats: int) -> int:
        """How many times the table starts empty."""

    def pieces_per_round(self) -> int:
        """How many of `pieces` are dealt for one round."""

    def deal(self, seed: str, seats: int) -> Deal: ...

    def read_deal(self, record: Mapping[str, Any], seats: int) -> Deal: ...

    def write_deal(self, deal: Deal) -> dict[str, Any]: ...

    def start(self, deal: Deal, seats: int) -> Position: ...

    def bag_size(self, position: Position) -> int | None:
        """How many pieces are left for all to draw from. None if each seat has its own stack."""

    def split(self, move: Move) -> tuple[Laid, ...]:
        """The pieces of a move."""

    def check(self, grid: Grid, hand: Hand, move: Move) -> list[Line]:
        """The lines through a legal move. Raises `IllegalMove` for any other."""

    def legal_moves(self, grid: Grid, hand: Hand) -> Iterator[Move]:
        """Each distinct set of laid pieces once, always in the same order."""

    def score(self, sheet: Sheet, move: Move, lines: tuple[Line, ...]) -> Score:
        """What a move earns with these scoring lines."""

    def advance(self, position: Position) -> tuple[Position, tuple[Aside, ...]]:
        """Goes on from a piece just laid to the next seat that has a choice, or to the end."""


@dataclass(frozen=True)
class SeatView:
    """All that one seat may know, which is enough to find and to score its moves."""

    rules: Rules
    seat: int
    round: int
    grid: Grid
    hand: Hand
    sheets: tuple[Sheet, ...]
    hand_sizes: tuple[int, ...]
    stack_sizes: tuple[int, ...]
    unseen: Stack

    def legal_moves(self) -> Iterator[Move]:
        return self.rules.legal_moves(self.grid, self.hand)

    def score(self, move: Move) -> Score:
        """Raises `IllegalMove`."""
        return _score(self.rules, self.grid, self.hand, self.sheets[self.seat], move)


@dataclass(frozen=True)
class Position:
    rules: Rules
    deal: Deal
    sheets: tuple[Sheet, ...]
    hands: tuple[Hand, ...]
    stacks: tuple[Stack, ...]
    to_move: int | None = 0
    round: int = 0
    turn: int = 1
    layout: tuple[Laid, ...] = ()
    cleared: Stack = ()
    """The pieces that everyone saw on an earlier round's table, since the last shuffle."""
    top_sheet: Sheet = _BLANK_SHEET
    """In a solo, what the top moves have scored."""

    @cached_property
    def grid(self) -> Grid:
        return frozendict({cell: number for laid in self.layout for cell, number in laid})

    @property
    def is_over(self) -> bool:
        return self.to_move is None

    @property
    def is_solo(self) -> bool:
        return len(self.sheets) == SOLO

    @property
    def totals(self) -> list[int]:
        return [sheet.total for sheet in self.sheets]

    def legal_moves(self) -> list[Move]:
        return [] if self.to_move is None else list(self.rules.legal_moves(self.grid, self.hands[self.to_move]))

    def view(self, seat: int) -> SeatView:
        seen = (*self.cleared, *map(piece_of, self.layout), *self.hands[seat])
        sizes = tuple(map(len, self.hands)), tuple(map(len, self.stacks))
        unseen = without(self.rules.pieces, seen)
        return SeatView(self.rules, seat, self.round, dict(self.grid), self.hands[seat], self.sheets, *sizes, unseen)

    def score(self, move: Move) -> Score:
        """Validates a move and says what it would earn. Raises `IllegalMove`."""
        seat = self._mover()
        return _score(self.rules, self.grid, self.hands[seat], self.sheets[seat], move)

    def play(self, move: Move, known_top: Move | None = None) -> Turn:
        """Raises `IllegalMove`. A solo lays the top move instead, and searches for it unless it is known."""
        score = self.score(move)
        return self._turn(move, score, self._top(known_top) if self.is_solo else None)

    def lay(self, move: Move) -> Turn:
        """As `play`, but the move itself goes on the table in a solo too."""
        return self._turn(move, self.score(move), None)

    def _turn(self, move: Move, score: Score, top: Top | None) -> Turn:
        seat = self._mover()
        pieces = self.rules.split(top.move if top else move)
        laid = replace(
            self,
            layout=self.layout + pieces,
            hands=with_seat(self.hands, seat, without(self.hands[seat], map(piece_of, pieces))),
            sheets=with_seat(self.sheets, seat, score.sheet),
            turn=self.turn + 1,
            top_sheet=top.score.sheet if top else self.top_sheet,
        )
        return Turn(seat, move, score, self, laid, *self.rules.advance(laid), top)

    def stopped(self) -> Position:
        """The same table with the game over, for a game that ends early."""
        return replace(self, to_move=None)

    def _top(self, known: Move | None) -> Top:
        (hand,) = self.hands
        move = known or top_move(self.rules, self.grid, hand)
        return Top(move, _score(self.rules, self.grid, hand, self.top_sheet, move))

    def _mover(self) -> int:
        if self.to_move is None:
            raise IllegalMove("game_over", gettext_noop("The game ended after move {last}."), last=self.turn - 1)
        return self.to_move


@dataclass(frozen=True)
class Top:
    move: Move
    score: Score
    """On a sheet that holds only top moves."""


@dataclass(frozen=True)
class Turn:
    """A move that was played."""

    seat: int
    move: Move
    score: Score
    before: Position
    laid: Position
    """With the move on the table, before anything is drawn or cleared away."""
    after: Position
    asides: tuple[Aside, ...]
    top: Top | None = None
    """In a solo."""

    @property
    def placed(self) -> Move:
        """What went on the table."""
        return self.top.move if self.top else self.move


def with_seat[T](values: tuple[T, ...], seat: int, value: T) -> tuple[T, ...]:
    return (*values[:seat], value, *values[seat + 1 :])


def _score(rules: Rules, grid: Grid, hand: Hand, sheet: Sheet, move: Move) -> Score:
    lines = rules.check(grid, hand, move)
    return rules.score(sheet, move, tuple(line for line in lines if line.total in SCORING_SUMS))
