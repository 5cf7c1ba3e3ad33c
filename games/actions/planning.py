"""Leaving a move for one's next turn. `play_move` plays it."""

from django.db import transaction
from django.utils.translation import gettext as _

from games.actions import flow
from games.actions.locking import lock_for, seat_in_play
from games.engine.notation import read_move, write_move
from games.lib.errors import Conflict, refusals_worded
from games.models import Game
from games.plans import Plan, can_plan
from games.players.models import Player


@transaction.atomic
def plan_move(game_id: int, player: Player, text: str, turn: int | None = None) -> Plan:
    """In place of any earlier plan. It must be legal as the table stands. `turn` is the one that a page showed."""
    game = lock_for(game_id, player)
    seat = seat_in_play(game, player)
    check_can_plan(game, player)
    if turn not in (None, game.turn):
        raise Conflict("stale_turn", _("The table has changed meanwhile. Look at it, and plan again."))
    view = game.position.view(seat.number)
    with refusals_worded():
        move = read_move(text)
        plan = Plan(move, view.score(move).points, view.round)
    seat.planned_move, seat.planned_points, seat.planned_round = write_move(move), plan.points, plan.round
    seat.save(update_fields=flow.PLAN_COLUMNS)
    return plan


@transaction.atomic
def drop_plan(game_id: int, player: Player) -> bool:
    """Returns whether there was one. It may have been played a moment ago."""
    seat = seat_in_play(lock_for(game_id, player), player)
    had_plan = bool(seat.planned_move)
    flow.forget_plans(seat)
    return had_plan


def check_can_plan(game: Game, player: Player) -> None:
    seat = seat_in_play(game, player)
    if seat == game.mover:
        # Whoever plans has not seen the move that came meanwhile, so this is not taken for their move.
        raise Conflict("own_turn", _("It is your turn already, so nothing was planned. Make your move now."))
    if not can_plan(game.position.view(seat.number)):
        raise Conflict("nothing_to_plan", _("You hold nothing that can be laid yet, so there is no move to plan."))
