"""Playing a move."""

from datetime import datetime
from typing import Any

from django.db import transaction
from django.db.models import F
from django.utils import timezone
from django.utils.translation import gettext as _

from games import notices
from games.actions import flow
from games.actions.alarms import charge_mover, reset_alarms
from games.actions.locking import check_is_running, lock, lock_for, seat_in_play
from games.clocks.outages.grace import last_call
from games.clocks.outages.heartbeats import check_pulses
from games.engine.notation import read_move, write_move
from games.engine.position import Position, Score, Turn
from games.lib.errors import Conflict, Forbidden, refusals_worded
from games.models import Game, Move, Seat
from games.plans import plan_of
from games.players.models import FIRST_MOVES, Player
from games.players.zones import when
from games.top_moves import known_top, position_key
from games.visibility import Sight


@transaction.atomic
def play_move(
    game_id: int,
    player: Player | None,
    turn: int,
    text: str,
    *,
    received_at: datetime | None = None,
    by_mail: bool = False,
    on_page: bool = False,
    typed_by: Player | None = None,
) -> Game:
    """The one way in for a move, from a page, a link, a mail, the API, a plan or, with no player, a bot.

    The move, the next deadline and the mails that follow are saved together. The move counts from `received_at`,
    which is the time of our own receipt and never the sender's word. `on_page` is for a page that will show the
    player their next turn by itself.
    """
    received_at = received_at or timezone.now()
    # This may write to the player's row, whose lock comes before the game's.
    gets_receipt = player is not None and by_mail and _count_move_by_mail(player)
    game = lock_for(game_id, player) if player else lock(game_id)
    _check_turn(game, player, turn, received_at)
    key = position_key(game, turn)
    with refusals_worded():
        played = game.position.play(read_move(text), known_top(key))

    columns: dict[str, Any] = {"text": write_move(played.move), **facts_of(played)}
    Move.objects.create(game=game, turn=turn, received_at=received_at, typed_by=typed_by, position_key=key, **columns)
    charge_mover(game, received_at)
    _note_presence(game, received_at if on_page else None)
    receipts = [notices.played.row(player, game.pk, turn, move=columns)] if gets_receipt and not game.is_solo else []
    flow.forget_plans(game.ordered_seats[played.seat])
    planner = _ready_planner(game, played.after)
    # The next player's time runs from when they can know of the move, however long it waited in the inbox.
    now = max(received_at, timezone.now())
    flow.go_on(game, played.after, now, receipts, is_planned=planner is not None)
    if planner is None or planner.player is None:
        return game
    # A plan is played once, so a chain of them ends within one turn of each seat.
    notices.plan_played.send(planner.player, game.pk, game.turn)
    return play_move(game.pk, planner.player, game.turn, planner.planned_move, received_at=now)


def preview_move(seen: Sight, text: str) -> Score:
    """What a move would earn. It changes nothing."""
    with refusals_worded():
        return seen.score(read_move(text))


def facts_of(played: Turn) -> dict[str, object]:
    """The columns of a move that follow from the rules."""
    return {
        "seat": played.seat,
        "sums": played.score.sums,
        "points": played.score.points,
        "total": played.score.sheet.total,
        "has_super_bonus": played.score.super_bonus,
        "asides": [[aside.kind.value, aside.seat] for aside in played.asides],
        "top": write_move(played.top.move) if played.top else "",
        "top_points": played.top.score.points if played.top else 0,
    }


def _ready_planner(game: Game, position: Position) -> Seat | None:
    """The seat to move in that position, if it has left a move that can be played there."""
    if position.to_move is None:
        return None
    seat = game.ordered_seats[position.to_move]
    plan = plan_of(seat)
    if plan is None or seat.player is None or not seat.player.is_active:
        return None
    return None if plan.obstacle(position.view(seat.number)) else seat


def _count_move_by_mail(player: Player) -> bool:
    """Returns whether the move gets a receipt of its own. Otherwise the game's next mail tells of it."""
    is_new = player.first_moves_by_mail < FIRST_MOVES
    if is_new:
        # One mail can play in several games, and only the row knows of its earlier moves.
        row = Player.objects.filter(pk=player.pk, first_moves_by_mail__lt=FIRST_MOVES)
        is_new = bool(row.update(first_moves_by_mail=F("first_moves_by_mail") + 1))
    return is_new if player.wants_receipts is None else player.wants_receipts


def _note_presence(game: Game, moved_on_page_at: datetime | None) -> None:
    if (seat := game.mover) and seat.moved_on_page_at != moved_on_page_at:
        seat.moved_on_page_at = moved_on_page_at
        seat.save(update_fields=["moved_on_page_at"])


def _check_turn(game: Game, player: Player | None, turn: int, received_at: datetime) -> None:
    if 0 < turn < game.turn and (player is None or game.seat_of(player)):
        raise Conflict("stale_turn", _("Move {turn} has already been played.").format(turn=turn))
    check_is_running(game)
    mover = game.mover
    assert mover is not None
    if not (seat_in_play(game, player) == mover if player else mover.is_automatic):
        raise Forbidden("not_your_turn", _("It is {name}'s turn.").format(name=mover.name))
    if turn != game.turn:
        raise Conflict("stale_turn", _("The game is at move {now}, not {turn}.").format(now=game.turn, turn=turn))
    if game.deadline and received_at > game.deadline:
        # The server may only just be back, and its outage not yet credited.
        check_pulses()
        reset_alarms(game)
    if game.deadline and received_at > game.deadline and received_at > last_call(game.deadline):
        raise Conflict("out_of_time", _("Your time ran out on {deadline}.").format(deadline=when(game.deadline)))
