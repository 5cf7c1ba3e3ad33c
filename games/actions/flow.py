"""The steps that actions share: starting a game, handing the turn on, and ending it. Each needs the game's lock."""

from collections.abc import Sequence
from datetime import datetime

from games import notices
from games.actions.alarms import set_alarms
from games.engine import outcome
from games.engine.position import Position
from games.history.archive.shelves import file_game
from games.hooks import game_decided
from games.lib.wakeups import wake
from games.models import Game, Seat
from games.outbox.models import Mail
from games.outbox.notices import queue

PLAN_COLUMNS = ("planned_move", "planned_points", "planned_round")
_PLAY_COLUMNS = (
    *("status", "started_at", "ended_at", "expires_at"),
    *("snapshot", "turn", "to_move", "turn_started_at", "seen_at", "weekend_zone"),
    *("reminders_sent", "deadline", "remind_at", "bot_due_at"),
)


def start(game: Game, now: datetime) -> None:
    seats = len(game.ordered_seats)
    game.status, game.started_at, game.expires_at = Game.Status.PLAYING, now, None
    go_on(game, game.rules.start(game.rules.read_deal(game.deal, seats), seats), now)


def go_on(
    game: Game,
    position: Position,
    now: datetime,
    receipts: Sequence[Mail] = (),
    *,
    is_planned: bool = False,
    is_quiet: bool = False,
) -> None:
    """Saves the position, and either begins its turn or ends the game. `receipts` go before the mails about that.

    A turn that `is_planned` needs no mail and no alarm, because the caller plays it at once. An end that
    `is_quiet` sends no result mail.
    """
    game.set_position(position)
    game.turn_started_at, game.seen_at, game.reminders_sent = now, None, 0
    game.deadline = game.remind_at = game.bot_due_at = game.expires_at = None
    if game.mover is None:
        queue([*receipts])
        finish(game, now, is_quiet=is_quiet)
        return
    if is_planned:
        queue([*receipts])
    elif game.mover.is_automatic:
        queue([*receipts])
        game.bot_due_at = now
        wake("games.tasks.move_bots")
    else:
        assert game.mover.player is not None
        game.weekend_zone = game.mover.player.time_zone if game.mover.player.pauses_weekends else ""
        set_alarms(game, now)
        notices.announce_turn(game, game.mover.player, now, receipts)
    game.save(update_fields=_PLAY_COLUMNS)


def forget_plans(*seats: Seat) -> None:
    for seat in seats:
        if seat.planned_move:
            seat.planned_move, seat.planned_points, seat.planned_round = "", 0, 0
            seat.save(update_fields=PLAN_COLUMNS)


def save_places(game: Game, *, has_just_ended: bool = False) -> None:
    totals, events = game.position.totals, game.recorded_events()
    places = outcome.final_places(totals, events)
    for seat in game.ordered_seats:
        seat.total, seat.place = totals[seat.number], places[seat.number]
        seat.save(update_fields=["total", "place"])
    # A game that was filed before has been reopened or ruled on, and either leaves an event.
    file_game(game, events, is_new=has_just_ended and not events)


def finish(game: Game, now: datetime, *, is_quiet: bool = False) -> None:
    """Also for a game that had ended, when a ruling changes its places."""
    game.status, game.ended_at, game.turn_started_at = Game.Status.FINISHED, game.ended_at or now, None
    game.save(update_fields=_PLAY_COLUMNS)
    forget_plans(*game.ordered_seats)
    save_places(game, has_just_ended=True)
    if not is_quiet:
        is_answer = game.is_solo and not game.ordered_seats[0].has_left
        notice = notices.solo_played_out if is_answer else notices.finished
        queue([notice.row(player, game.pk) for player in game.people])
        friends = [(seat.friend, seat.number) for seat in game.ordered_seats if seat.friend]
        queue([notices.sheet_finished.row(friend, game.pk, seat=number) for friend, number in friends])
    game_decided.send(Game, game=game)
