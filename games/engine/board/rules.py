"""The board game as a rule set."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any, ClassVar

from games.engine.board import bag, cells, fits
from games.engine.cells import Cell
from games.engine.checks import check_held, check_placement
from games.engine.grid import SCORING_SUMS, Grid, Line
from games.engine.length import LENGTH, SHORT
from games.engine.options import Option, WithOptions
from games.engine.pieces import Hand, Laid, Move
from games.engine.position import Aside, AsideKind, Deal, Position, Score, Stack, with_seat
from games.engine.refusals import IllegalMove, gettext_noop, listed
from games.engine.sheet import Sheet
from games.engine.shuffle import shuffled

POINTS = {10: 1, 11: 2, 12: 4}
OPENING_TILES = 3
TURN_TILES = 2


@dataclass(frozen=True)
class BoardRules(WithOptions):
    length: str = LENGTH.default

    offers: ClassVar[tuple[Option, ...]] = (LENGTH,)
    name: ClassVar[str] = "board"
    version: ClassVar[int] = 1
    seat_counts: ClassVar[range] = range(2, 7)
    can_run_long: ClassVar[bool] = True
    has_own_stacks: ClassVar[bool] = False
    centre: ClassVar[Cell] = cells.CENTRE
    pieces: ClassVar[Stack] = bag.TILES
    board: ClassVar[frozenset[Cell]] = cells.CELLS
    light_cells: ClassVar[frozenset[Cell]] = cells.LIGHT_CELLS

    def usual_moves(self, seats: int) -> int:
        return self.pieces_per_round() // TURN_TILES

    def rounds(self, seats: int) -> int:
        return 1

    def pieces_per_round(self) -> int:
        return bag.SHORT_BAG if self.length == SHORT else len(bag.TILES)

    def deal(self, seed: str, seats: int) -> Deal:
        """One round with one stack, which all seats share: the bag."""
        return ((shuffled(bag.TILES, seed, 1)[: self.pieces_per_round()],),)

    def read_deal(self, record: Mapping[str, Any], seats: int) -> Deal:
        return ((bag.read_bag(record.get("bag"), self.pieces_per_round()),),)

    def write_deal(self, deal: Deal) -> dict[str, Any]:
        return {"bag": bag.write_bag(deal[0][0])}

    def start(self, deal: Deal, seats: int) -> Position:
        return _drawn(Position(self, deal, (Sheet(),) * seats, hands=((),) * seats, stacks=deal[0]), 0, OPENING_TILES)

    def bag_size(self, position: Position) -> int:
        return len(position.stacks[0])

    def split(self, move: Move) -> tuple[Laid, ...]:
        return tuple((placement,) for placement in move)

    def check(self, grid: Grid, hand: Hand, move: Move) -> list[Line]:
        most, named = TURN_TILES if grid else OPENING_TILES, listed(cell for cell, _ in move)
        if len(move) > most:
            sentence = gettext_noop("You may lay at most {most} tiles now. Your move covers {cells}.")
            raise IllegalMove("wrong_count", sentence, most=most, cells=named)
        check_held(hand, [(number,) for _, number in move])
        lines = check_placement(grid, move, self.centre, self.board.__contains__)
        scoring = {cell for line in lines if line.total in SCORING_SUMS for cell in line.cells}
        for cell, number in move:
            if cell in self.light_cells and cell not in scoring:
                sentence = gettext_noop("{cell} is a light cell, and the {number} there is in no line of 10, 11 or 12.")
                raise IllegalMove("light_field", sentence, cell=cell, number=number)
        if len(move) < most and (not grid or not move or any(fits.pairs(grid, hand))):
            sentence = gettext_noop("{most} of your tiles can be laid, so they must be. Your move covers {cells}.")
            raise IllegalMove("wrong_count", sentence, most=most, cells=named)
        return lines

    def legal_moves(self, grid: Grid, hand: Hand) -> Iterator[Move]:
        if not grid:
            yield from fits.openings(hand)
        elif first := next(pairs := fits.pairs(grid, hand), None):
            yield first
            yield from pairs
        else:
            yield from fits.singles(grid, hand)

    def score(self, sheet: Sheet, move: Move, lines: tuple[Line, ...]) -> Score:
        crosses = sum(cell in self.light_cells for cell, _ in move)
        after = sheet.scored([line.total for line in lines], POINTS, crosses=crosses)
        return Score(lines, after, after.total - sheet.total)

    def advance(self, position: Position) -> tuple[Position, tuple[Aside, ...]]:
        passes: list[Aside] = []
        seat = position.to_move
        assert seat is not None
        while True:
            seat = (seat + 1) % len(position.hands)
            held = len(position.hands[seat])
            wanted = TURN_TILES - held if held < TURN_TILES else 0 if _can_lay(position, seat) else 1
            if wanted > len(position.stacks[0]):
                return position.stopped(), tuple(passes)
            position = _drawn(position, seat, wanted)
            if _can_lay(position, seat):
                return position, tuple(passes)
            passes.append(Aside(AsideKind.PASSED, seat))


def _can_lay(position: Position, seat: int) -> bool:
    hand = position.hands[seat]
    return any(fits.singles(position.grid, hand)) or any(fits.pairs(position.grid, hand))


def _drawn(position: Position, seat: int, count: int) -> Position:
    (tiles,) = position.stacks
    hands = with_seat(position.hands, seat, position.hands[seat] + tiles[:count])
    return replace(position, to_move=seat, hands=hands, stacks=(tiles[count:],))
