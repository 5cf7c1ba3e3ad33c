"""Gives up on a mail that we cannot deal with. Nobody knows what it asked for, and that is not its writer's fault."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from games import actions
from games.actions.locking import lock
from games.actions.vacations import games_in_play
from games.inbox.blame import is_machines_fault
from games.inbox.explaining import explain
from games.inbox.models import SET_ASIDE, Incoming
from games.inbox.replies import Reply
from games.lib.errors import Refused
from games.lib.limits.rates import DAY, Rate
from games.lib.locks import lock_in_order
from games.models import Game
from games.notices.staff import mail_set_aside
from games.outbox.notices import queue
from games.players.models import Player
from games.players.zones import when

logger = logging.getLogger(__name__)

TIME_TO_ANSWER_AGAIN = timedelta(hours=24)
MOST_A_TURN = 3
"""So many mails earn time in one turn. More would let anyone who has found such a mail hold up a game for ever."""
# The mail may be an auto-responder's, which would answer each apology with the next.
APOLOGIES = Rate("mails set aside, to their player", 10, DAY)
ALERTS = Rate("mails set aside, to staff", 10, DAY)


@transaction.atomic
def set_aside(incoming: Incoming) -> None:
    """The time is given in the transaction that ends the mail's hold on flags, so no sweep can come between."""
    player, now = incoming.answers.player, timezone.now()
    if player and player.is_active and not incoming.has_null_sender:
        _make_amends(Reply(player, incoming.answers, incoming.received_at), now)
    if not Incoming.objects.filter(pk=incoming.pk, read_at=None).update(read_at=now, outcome=SET_ASIDE):
        transaction.set_rollback(True)
        return
    logger.error("%s is set aside after %s tries.", incoming, incoming.attempts - 1)
    if ALERTS.allows("staff"):
        staff = Player.objects.filter(is_staff=True, is_active=True)
        queue([mail_set_aside.row(each, incoming=incoming.pk) for each in staff])


def _make_amends(reply: Reply, now: datetime) -> None:
    """In all of the player's games, because the mail may have asked for a vacation."""
    player = reply.player
    invitation = Game.objects.filter(pk=reply.answers.game_id or 0, expires_at__gte=reply.received_at)
    games = Game.objects.filter(pk=reply.game_id) if reply.is_to_sheet else games_in_play(player)
    lock_in_order(Player.objects.filter(pk=player.pk), games, invitation)
    invitation.filter(expires_at__lt=now + TIME_TO_ANSWER_AGAIN).update(expires_at=now + TIME_TO_ANSWER_AGAIN)
    for game_id in games.order_by("pk").values_list("pk", flat=True):
        with _unless_broken(f"give time in game {game_id}"):
            _give_time(game_id, reply, now)
    if APOLOGIES.allows(player.mail_address):
        with _unless_broken(f"tell player {player.pk}"), player.locale():
            sentence = _(
                "We could not deal with your mail of {date}, so it did nothing. The fault is ours. "
                "Please send your answer again, without any attachment, or use the site."
            )
            explain(reply, Refused(SET_ASIDE, sentence.format(date=when(reply.received_at))))


def _give_time(game_id: int, reply: Reply, now: datetime) -> None:
    game = lock(game_id)
    if not (game.is_turn_of(reply.player) or game.typed_for(reply.player)):
        return
    game = actions.reset_clock(game_id, now)
    if game.deadline is None or game.to_move is None or game.deadline < reply.received_at:
        return
    earlier = Incoming.objects.filter(
        outcome=SET_ASIDE, answers__player=reply.player, received_at__gte=game.turn_started_at
    )
    missing = now + TIME_TO_ANSWER_AGAIN - game.deadline
    if missing > timedelta() and earlier.count() < MOST_A_TURN:
        actions.add_time(game_id, game.to_move, missing)


@contextmanager
def _unless_broken(step: str) -> Iterator[None]:
    """What made the mail fail may be one of its games, and that must not keep it in the inbox."""
    try:
        with transaction.atomic():
            yield
    except Exception as error:
        if is_machines_fault(error):
            raise
        logger.exception("Could not %s for a mail that is set aside.", step)
