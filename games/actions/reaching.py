"""Whether the player to move has been reached, by a page if not by mail."""

import logging
from collections.abc import Iterable
from datetime import datetime

from django.db import DatabaseError, transaction
from django.db.models import DateTimeField, ExpressionWrapper, F

from games import deadlines
from games.actions.alarms import reset_alarms
from games.actions.locking import lock
from games.evidence import PATIENCE
from games.hooks import player_out_of_reach
from games.models import Game, Seat
from games.players.models import Player

logger = logging.getLogger(__name__)


def note_seen(games: Iterable[Game], viewer: Player | None, now: datetime) -> None:
    """These games are being shown to the viewer. Each one's deadline is brought up to date if that starts its clock."""
    for game in games:
        if viewer and game.deadline and game.seen_at is None and game.is_turn_of(viewer):
            try:
                _note_seen(game, now)
            except DatabaseError as error:
                # The page is of more use than the mark, whose absence only favours the player.
                logger.warning("Could not note that %s was seen: %s", game, error)


def report_out_of_reach(now: datetime) -> None:
    """Once for each seat whose address has used up all the time that it can earn."""
    earliest_end = ExpressionWrapper(F("game__turn_started_at") + PATIENCE - F("unreached"), DateTimeField())
    troubled = Player.objects.exclude(mail_trouble="")
    seats = Seat.objects.filter(number=F("game__to_move"), is_out_of_reach=False).exclude(game__deadline=None)
    seats = seats.alias(earliest_end=earliest_end).filter(earliest_end__lte=now, game__seen_at=None)
    games = seats.order_by().values_list("game", flat=True)
    # With OR in place of the union, PostgreSQL reads every seat. The union would inherit `Seat.Meta.ordering`.
    for game_id in list(games.filter(player__in=troubled).union(games.filter(friend__in=troubled)).order_by()):
        _report_if_out_of_reach(game_id, now)


def _note_seen(game: Game, now: datetime) -> None:
    if Game.objects.filter(pk=game.pk, turn_started_at=game.turn_started_at, seen_at=None).update(seen_at=now):
        game.seen_at = now
        deadlines.refresh(game, now)


@transaction.atomic
def _report_if_out_of_reach(game_id: int, now: datetime) -> None:
    game = lock(game_id)
    seat = game.mover
    if game.deadline is None or seat is None or seat.is_out_of_reach:
        return
    clock = deadlines.running_clock(game, now)
    if clock.unreached and clock.patience_used(now) >= clock.patience:
        seat.is_out_of_reach = True
        seat.save(update_fields=["is_out_of_reach"])
        reset_alarms(game, now)
        player_out_of_reach.send(Game, game=game, player=seat.player)
