"""What is done to a game from outside it. The caller checks who may."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from games.actions import flow
from games.actions.alarms import pass_reminders, reset_alarms
from games.actions.locking import check_is_running, lock
from games.engine.outcome import EventKind
from games.hooks import games_revealed
from games.lib.errors import Refused
from games.lib.locks import lock_in_order
from games.models import Game


@transaction.atomic
def rule(game_id: int, places: Sequence[int | None], now: datetime, *, is_quiet: bool = False) -> Game:
    """Sets each seat's place, and ends the game if it runs. None is for not played, and all None voids the game.

    `is_quiet` sends no result mail.
    """
    game = lock(game_id)
    given = [place for place in places if place is not None]
    if len(places) != len(game.ordered_seats) or not all(1 <= place <= len(places) for place in given):
        raise Refused(
            "bad_places", _("Give each player a place from 1 to {count}.").format(count=len(game.ordered_seats))
        )
    ranked = [place and 1 + sum(other < place for other in given) for place in places]
    kind = EventKind.CORRECTED if given else EventKind.VOID
    game.events.create(kind=kind, places=ranked, before_move=game.turn, at=now)
    flow.go_on(game, game.position.stopped(), now, is_quiet=is_quiet)
    return game


@transaction.atomic
def add_time(game_id: int, seat_number: int, time: timedelta) -> Game:
    game = lock(game_id)
    check_is_running(game)
    seat = game.ordered_seats[seat_number]
    seat.bank += time
    seat.first_move_within = seat.first_move_within and seat.first_move_within + time
    seat.save(update_fields=["bank", "first_move_within"])
    if seat == game.mover:
        pass_reminders(game, timezone.now())
    return game


@transaction.atomic
def pause(game_id: int, start: datetime, end: datetime) -> None:
    game = lock(game_id)
    game.pauses.create(start=start, end=end)
    reset_alarms(game)


@transaction.atomic
def end_pause(game_id: int, now: datetime) -> None:
    game = lock(game_id)
    game.pauses.filter(end__gt=now).update(end=now)
    reset_alarms(game)


@transaction.atomic
def move_closing(games: QuerySet[Game], closes_at: datetime) -> None:
    running = games.filter(status=Game.Status.PLAYING).exclude(closes_at=None)
    lock_in_order(running)
    running.update(closes_at=closes_at, deadline=closes_at)


@transaction.atomic
def reset_clock(game_id: int, now: datetime) -> Game:
    """Credits whatever has stopped the running clock since its deadline was last written."""
    game = lock(game_id)
    reset_alarms(game, now)
    return game


@transaction.atomic
def reveal(games: QuerySet[Game]) -> None:
    game_ids = list(games.filter(is_sealed=True, status=Game.Status.FINISHED).values_list("pk", flat=True))
    lock_in_order(Game.objects.filter(pk__in=game_ids))
    Game.objects.filter(pk__in=game_ids).update(is_sealed=False)
    games_revealed.send(Game, game_ids=game_ids)
