"""Each step is a position and a goal. The goal is judged on the engine's answer, so any move that meets it counts."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from games.engine.card.rules import CardRules
from games.engine.notation import read_move
from games.engine.pieces import Hand, Move
from games.engine.position import Position, Score
from games.engine.refusals import IllegalMove, gettext_noop
from games.engine.sheet import Sheet

RULES = CardRules()


@dataclass(frozen=True)
class Step:
    title: str
    task: str
    hint: str
    layout: str
    hand: Hand
    solution: str
    goal: Callable[[Move, Score], bool] | None
    """None where the goal is to be refused for a line over twelve."""
    sheet: Sheet = field(default_factory=Sheet)

    @property
    def position(self) -> Position:
        layout = RULES.split(read_move(self.layout))
        return Position(RULES, deal=(), sheets=(self.sheet,), hands=(self.hand,), stacks=((),), layout=layout)

    def offered_moves(self) -> Iterator[Move]:
        """What can be laid by pointer. To break twelve that is every free place: no sum stops a card among zeros."""
        grid = self.position.grid
        return RULES.legal_moves(grid if self.goal else dict.fromkeys(grid, 0), self.hand)

    def is_met_by(self, move: Move) -> bool:
        try:
            score = self.position.score(move)
        except IllegalMove as refusal:
            return self.goal is None and refusal.code == "over_twelve"
        return self.goal is not None and self.goal(move, score)


def _scores_again(move: Move, score: Score) -> bool:
    """A scoring line's only new cell is a zero at one of its ends."""
    new = dict(move)
    return any(
        new.get(end) == 0 and new.keys() & line.cells == {end}
        for line in score.lines
        for end in (line.cells[0], line.cells[-1])
    )


_OPENING = "3/4 M50 right, 2/1 M51 right"
_TEN = f"{_OPENING}, 3/5 O50 up"

STEPS = (
    Step(
        gettext_noop("Lay a card"),
        gettext_noop("Pick a card, and pick it again to turn it. Choose a marked cell, then press Play."),
        gettext_noop("Lay one of your cards on two free cells, side by side with a card on the table."),
        _OPENING,
        hand=((1, 2), (1, 3), (2, 2)),
        solution="1/2 O50 down",
        goal=lambda _move, _score: True,
    ),
    Step(
        gettext_noop("Make a ten"),
        gettext_noop("A line across or down scores if it adds up to 10, 11 or 12. Make a 10."),
        gettext_noop("Row 50 adds up to 7, so it needs a 3."),
        _OPENING,
        hand=((1, 1), (3, 5), (2, 6)),
        solution="3/5 O50 up",
        goal=lambda _move, score: 10 in score.sums,
    ),
    Step(
        gettext_noop("Break twelve"),
        gettext_noop("No line may go over 12. Play such a move anyway: only here are those places marked too."),
        gettext_noop("Row 50 adds up to 10. Put a 4 at its end."),
        _TEN,
        hand=((1, 1), (4, 6), (2, 6)),
        solution="4/6 P50 down",
        goal=None,
        sheet=Sheet(((1,), (), ())),
    ),
    Step(
        gettext_noop("Fill a row"),
        gettext_noop("A full row on your score sheet earns a bonus. Yours has a 10 and a 12: make an 11."),
        gettext_noop("Row 50 adds up to 10, so it needs a 1."),
        _TEN,
        hand=((2, 6), (4, 4), (1, 4)),
        solution="1/4 P50 down",
        goal=lambda _move, score: score.sheet.row(0).is_full,
        sheet=Sheet(((1,), (), (5,))),
    ),
    Step(
        gettext_noop("Use a zero"),
        gettext_noop("Add a zero to a line that already makes 10, 11 or 12, and it scores again."),
        gettext_noop("Row 50 adds up to 11. Put the 0 at its end."),
        f"{_TEN}, 1/4 P50 down",
        hand=((2, 6), (0, 5), (4, 4)),
        solution="0/5 L50 up",
        goal=_scores_again,
        sheet=Sheet(((1,), (3,), (5,))),
    ),
    Step(
        gettext_noop("Earn the super bonus"),
        gettext_noop("Make three twelves with one card. Its own two halves are a line too."),
        gettext_noop("Rows 50 and 51 both add up to 6. Lay the 6/6 so that it ends both."),
        "2/4 M50 right, 5/1 M51 right",
        hand=((2, 6), (4, 4), (6, 6)),
        solution="6/6 O50 down",
        goal=lambda _move, score: score.super_bonus,
        sheet=Sheet(((1,), (3, 3), (5,))),
    ),
)
