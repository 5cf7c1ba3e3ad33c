"""Writes what a clock says to the columns that the sweep watches. Each function needs the game's lock."""

from datetime import datetime, timedelta

from django.utils import timezone

from games import deadlines
from games.clocks.clock import NO_TIME
from games.models import Game, Seat

SOLO_LIFE = timedelta(days=60)
"""For how long a solo that is part of no tournament waits for its next move."""


def set_alarms(game: Game, now: datetime) -> None:
    if game.is_solo and not game.closes_at:
        game.expires_at = None if game.is_refereed else (game.turn_started_at or now) + SOLO_LIFE
        return
    clock = deadlines.alarm_clock(game, now)
    game.deadline = clock.deadline
    game.remind_at = next(iter(deadlines.reminders(game, clock)[game.reminders_sent :]), None)


def reset_alarms(game: Game, now: datetime | None = None) -> None:
    """After anything that may have changed a clock while it runs."""
    if game.deadline:
        set_alarms(game, now or timezone.now())
        game.save(update_fields=["deadline", "remind_at", "reminders_sent"])


def pass_reminders(game: Game, now: datetime) -> None:
    """Counts the reminders whose time has come, and no others, as sent."""
    if game.deadline:
        game.reminders_sent = sum(
            moment <= now for moment in deadlines.reminders(game, deadlines.alarm_clock(game, now))
        )
        reset_alarms(game, now)


def charge_mover(game: Game, moved_at: datetime) -> None:
    seat = game.mover
    if seat is None or seat.is_automatic or game.turn_started_at is None or game.is_solo:
        return
    had_trouble = seat.player is not None and seat.player.had_mail_trouble_since(game.turn_started_at)
    if not (game.is_refereed or had_trouble) and (not seat.bank or moved_at - game.turn_started_at <= game.allowance):
        return
    clock = deadlines.running_clock(game, moved_at)
    seat.bank, seat.reserve = clock.bank_left(moved_at), clock.reserve_left(moved_at)
    seat.unreached += clock.patience_used(moved_at)
    seat.first_move_within, seat.has_shown = None, True
    _provide_for_extra_move(game, seat)
    seat.save(update_fields=["bank", "reserve", "unreached", "first_move_within", "has_shown"])


def _provide_for_extra_move(game: Game, seat: Seat) -> None:
    """The reserve pays for it as far as it goes, so that the game still ends when it was meant to."""
    if game.extra_move is None or seat.bank >= game.extra_move:
        return
    seats = len(game.ordered_seats)
    if game.moves.filter(seat=seat.number).count() * seats >= game.rules.usual_moves(seats):
        lacking = game.extra_move - seat.bank
        seat.bank, seat.reserve = game.extra_move, seat.reserve and max(seat.reserve - lacking, NO_TIME)
