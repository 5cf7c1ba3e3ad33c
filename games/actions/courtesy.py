"""What opponents can do for each other in a friendly game."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from games import notices
from games.actions import flow
from games.actions.locking import lock_for, seat_in_play
from games.actions.refereeing import add_time
from games.actions.terms import MOST_BANK_HOURS, MOST_HOURS_PER_MOVE
from games.deadlines import forgivable
from games.engine.outcome import EventKind
from games.engine.replay import replay
from games.hooks import game_reopened
from games.lib.errors import Conflict, Refused
from games.models import Game, Seat
from games.outbox.notices import queue
from games.players.models import Player


@transaction.atomic
def give_time(game_id: int, player: Player, hours: int) -> list[Seat]:
    """Into the bank of the opponent who is to move, or on one's own turn, of each opponent. Returns their seats."""
    game = lock_for(game_id, player)
    own = seat_in_play(game, player)
    _check_is_friendly(game)
    if not 0 < hours <= MOST_HOURS_PER_MOVE:
        raise Refused("bad_time", _("Give from 1 to {most} hours.").format(most=MOST_HOURS_PER_MOVE))
    others = [seat for seat in game.ordered_seats if seat != own and not seat.is_automatic]
    seats = [seat for seat in others if seat == game.mover] or others
    if not seats or any(seat.bank + timedelta(hours=hours) > timedelta(hours=MOST_BANK_HOURS) for seat in seats):
        raise Refused("no_need", _("Nobody at this table needs more time."))
    for seat in seats:
        add_time(game.pk, seat.number, timedelta(hours=hours))
    queue([notices.time_given.row(seat.player, game.pk, giver=own.number, hours=hours) for seat in seats])
    return seats


@transaction.atomic
def forgive(game_id: int, player: Player) -> Game:
    """Gives the last player who ran out of time their seat back, and takes the game up again if that had ended it."""
    game, now = lock_for(game_id, player), timezone.now()
    _check_is_friendly(game)
    seat, own = forgivable(game, player, now), game.seat_of(player)
    if seat is None or own is None:
        raise Conflict("nothing_to_forgive", _("No opponent has run out of time in this game in the last week."))
    game.events.create(kind=EventKind.FORGIVEN, seat=seat.number, before_move=game.turn, at=now)
    seat.has_left = False
    seat.save(update_fields=["has_left"])
    queue([notices.forgiven.row(other, game.pk, giver=own.number, seat=seat.number) for other in game.people])
    if game.status == Game.Status.FINISHED:
        game.status, game.ended_at = Game.Status.PLAYING, None
        game.seats.update(total=None, place=None)
        game_reopened.send(Game, game=game)
        flow.go_on(game, replay(game.record()).position, now)
    elif seat == game.mover:
        flow.go_on(game, game.position, now)
    return game


def _check_is_friendly(game: Game) -> None:
    if game.is_refereed:
        raise Refused("not_friendly", _("In a tournament, only an organiser can change a clock or a result."))
