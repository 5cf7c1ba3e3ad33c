"""The card game as a rule set."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import batched
from typing import Any, ClassVar

from games.engine.card import deck, spots, turns
from games.engine.cells import NAMED_COLUMNS, Cell
from games.engine.checks import check_held, check_placement
from games.engine.grid import SCORING_SUMS, Grid, Line
from games.engine.length import LENGTH, SHORT
from games.engine.options import Choice, Option, WithOptions
from games.engine.pieces import Hand, Laid, Move, piece_of
from games.engine.position import Aside, Deal, Position, Score, Stack
from games.engine.refusals import IllegalMove, gettext_noop, listed
from games.engine.sheet import Sheet

POINTS = {10: 1, 11: 3, 12: 5}
SUPER_BONUS = 6
SUPER_BONUS_FOR = Option(
    "super_bonus",
    gettext_noop("The super bonus is for"),
    (
        Choice(
            "twelves",
            answer=gettext_noop("Three or more twelves in one move"),
            term=gettext_noop("Super bonus for three twelves in one move"),
        ),
        Choice(
            "twelves_or_run",
            answer=gettext_noop("That, or a 10, an 11 and a 12 in one move"),
            term=gettext_noop("Super bonus for three twelves, or a 10, 11 and 12, in one move"),
        ),
    ),
    default="twelves",
    is_always_recorded=True,
)
ROWS = range(1, 100)


@dataclass(frozen=True)
class CardRules(WithOptions):
    super_bonus: str = SUPER_BONUS_FOR.default
    length: str = LENGTH.default

    offers: ClassVar[tuple[Option, ...]] = (LENGTH, SUPER_BONUS_FOR)
    name: ClassVar[str] = "card"
    version: ClassVar[int] = 1
    seat_counts: ClassVar[range] = range(2, 5)
    can_run_long: ClassVar[bool] = False
    has_own_stacks: ClassVar[bool] = True
    centre: ClassVar[Cell] = spots.CENTRE
    pieces: ClassVar[Stack] = deck.DECK
    board: ClassVar[frozenset[Cell]] = frozenset()
    light_cells: ClassVar[frozenset[Cell]] = frozenset()

    def usual_moves(self, seats: int) -> int:
        return deck.TURNS_PER_ROUND * self.rounds(seats)

    def rounds(self, seats: int) -> int:
        return 1 if self.length == SHORT else seats

    def pieces_per_round(self) -> int:
        return deck.CARDS_PER_ROUND

    def deal(self, seed: str, seats: int) -> Deal:
        return deck.deal(seed, seats)[: self.rounds(seats)]

    def read_deal(self, record: Mapping[str, Any], seats: int) -> Deal:
        return deck.read_deals(record.get("deals"), seats, self.rounds(seats))

    def write_deal(self, deal: Deal) -> dict[str, Any]:
        return {"deals": deck.write_deals(deal)}

    def start(self, deal: Deal, seats: int) -> Position:
        return turns.open_round(Position(self, deal, (Sheet(),) * seats, hands=(), stacks=()), 0)

    def bag_size(self, position: Position) -> None:
        return None

    def split(self, move: Move) -> tuple[Laid, ...]:
        return tuple(batched(move, 2, strict=False))

    def check(self, grid: Grid, hand: Hand, move: Move) -> list[Line]:
        if len(move) != (2 if grid else 4):
            sentence = (
                gettext_noop("A turn is one card, on two cells. Your move covers {cells}.")
                if grid
                else gettext_noop("A round opens with two cards, on four cells. Your move covers {cells}.")
            )
            raise IllegalMove("wrong_count", sentence, cells=listed(cell for cell, _ in move))
        cards = self.split(move)
        for one, other in cards:
            if not one.cell.touches(other.cell):
                sentence = gettext_noop("The halves of a card lie side by side, and {one} and {other} do not.")
                raise IllegalMove("split_card", sentence, one=one.cell, other=other.cell)
        check_held(hand, map(piece_of, cards))
        return check_placement(grid, move, self.centre, _exists)

    def legal_moves(self, grid: Grid, hand: Hand) -> Iterator[Move]:
        return spots.single_cards(grid, hand) if grid else spots.openings(hand)

    def score(self, sheet: Sheet, move: Move, lines: tuple[Line, ...]) -> Score:
        sums = [line.total for line in lines]
        is_run = self.super_bonus == "twelves_or_run" and set(sums) == set(SCORING_SUMS)
        earned = sums.count(12) >= 3 or is_run
        after = sheet.scored(sums, POINTS, super_bonus=SUPER_BONUS * earned)
        return Score(lines, after, after.total - sheet.total, earned)

    def advance(self, position: Position) -> tuple[Position, tuple[Aside, ...]]:
        return turns.advance(position)


def _exists(cell: Cell) -> bool:
    return cell.row in ROWS and cell.column < NAMED_COLUMNS
