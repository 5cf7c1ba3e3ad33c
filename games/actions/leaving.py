"""Leaving a game before its end, by choice or by the clock."""

from datetime import datetime

from django.db import transaction
from django.utils import timezone

from games import notices
from games.actions import flow
from games.actions.alarms import reset_alarms
from games.actions.locking import lock, lock_for, seat_in_play
from games.actions.solos import close_solo
from games.clocks.outages.grace import last_call
from games.engine.outcome import EventKind, absentees, too_few_remain
from games.models import Game, Seat
from games.players.models import Player


@transaction.atomic
def resign(game_id: int, player: Player, *, is_imposed: bool = False) -> Game:
    """`is_imposed` is for a player who is disqualified."""
    game = lock_for(game_id, player)
    _leave(game, seat_in_play(game, player), EventKind.RESIGNED, timezone.now(), is_imposed=is_imposed)
    return game


@transaction.atomic
def time_out(game_id: int, now: datetime) -> None:
    """Does nothing unless the turn is still overdue once the lock is held, every pause credited and any grace over."""
    game = lock(game_id)
    reset_alarms(game, now)
    if game.mover and game.deadline and last_call(game.deadline) <= now:
        if game.closes_at:
            close_solo(game_id, now, is_quiet=True)
            return
        _leave(game, game.mover, EventKind.NO_SHOW if game.mover.first_move_within else EventKind.TIMED_OUT, now)


def _leave(game: Game, seat: Seat, kind: EventKind, now: datetime, *, is_imposed: bool = False) -> None:
    seat.has_left = True
    seat.save(update_fields=["has_left"])
    flow.forget_plans(seat)
    game.events.create(kind=kind, seat=seat.number, before_move=game.turn, at=now, is_imposed=is_imposed)
    people = [each.number for each in game.ordered_seats if each.player in game.people]
    if too_few_remain(people, [each.number for each in game.ordered_seats if each.has_left]):
        if kind == EventKind.NO_SHOW:
            _void_if_nobody_showed(game, now)
        flow.go_on(game, game.position.stopped(), now)
        return
    game.events.create(kind=EventKind.TAKEN_OVER, seat=seat.number, before_move=game.turn, at=now)
    assert seat.player is not None
    # Whoever disqualifies a player tells them, and why.
    if not is_imposed:
        notices.left.send(seat.player, game.pk, why=kind)
    if seat == game.mover:
        flow.go_on(game, game.position, now)


def _void_if_nobody_showed(game: Game, now: datetime) -> None:
    """The last one at the table wins by forfeit only after a sign of life. With no turn yet, they have missed none."""
    silent = [seat for seat in game.ordered_seats if not seat.has_left and not _has_shown(game, seat)]
    if len(silent) + len(absentees(game.recorded_events())) == len(game.ordered_seats):
        game.events.create(kind=EventKind.VOID, places=[None] * len(game.ordered_seats), before_move=game.turn, at=now)


def _has_shown(game: Game, seat: Seat) -> bool:
    """A sign of life counts for all the games that a tournament has started together."""
    if seat.has_shown or not game.occasion:
        return seat.has_shown
    together = Seat.objects.filter(game__started_at=game.started_at, game__occasion__path=game.occasion["path"])
    return together.filter(player=seat.player_id, has_shown=True).exists()
