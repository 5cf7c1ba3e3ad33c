"""A move that a player leaves for their next turn. It is in their seat's row, so finding it costs no statement."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from games.engine.notation import read_move
from games.engine.pieces import Move
from games.engine.position import SeatView
from games.engine.refusals import Refusal
from games.models import Seat


@dataclass(frozen=True)
class Plan:
    move: Move
    points: int
    """What it scored when it was made."""
    round: int

    def obstacle(self, view: SeatView) -> str | None:
        """Why it cannot be played as the table stands, in a sentence."""
        if view.round != self.round:
            return _("A new round has begun, with new cards.")
        try:
            points = view.score(self.move).points
        except Refusal as refusal:
            return refusal.worded(_)
        if points < self.points:
            return _("Its score has fallen from {then} to {now}.").format(then=self.points, now=points)
        return None


def plan_of(seat: Seat) -> Plan | None:
    """Only for the eyes of the seat's player. One that was not played stays until they move, to tell them why."""
    return Plan(read_move(seat.planned_move), seat.planned_points, seat.planned_round) if seat.planned_move else None


def can_plan(view: SeatView) -> bool:
    """Before the opening there is nothing to lay against, and tiles are drawn only when the turn comes."""
    return bool(view.grid and view.hand) and next(view.legal_moves(), None) is not None
