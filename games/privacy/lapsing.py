"""Removes accounts whose address was never confirmed, and invited addresses that never answered."""

import logging
from contextlib import suppress
from datetime import datetime

from django.db import transaction
from django.db.models import Exists, OuterRef, ProtectedError, QuerySet

from games import hooks
from games.lib.locks import lock_in_order
from games.models import HAS_INVITED_ADDRESS, NO_ADDRESS, Game, Seat
from games.outbox.models import Mail
from games.players.models import INVITATION_RETENTION, Player
from games.players.unconfirmed import LAPSES_AFTER, unconfirmed
from games.privacy.deletion import delete_account, lock_for_deletion
from games.privacy.traces import Identity, remove_from_mail

logger = logging.getLogger(__name__)

LAPSES_PER_SWEEP = 25


def lapse_unconfirmed(now: datetime) -> None:
    _delete_accounts(unconfirmed().filter(date_joined__lte=now - LAPSES_AFTER, is_staff=False))


def delete_unanswered_invitees(now: datetime) -> None:
    """Erase the addresses of old challenges, and delete guests whose latest mail is `INVITATION_RETENTION` old.

    A guest who has unsubscribed stays, because only the stored address can block further invitations.
    """
    cutoff = now - INVITATION_RETENTION
    _erase_seat_addresses(cutoff)
    has_recent_mail = Exists(Mail.objects.filter(player=OuterRef("pk"), queued_at__gt=cutoff))
    guests = Player.objects.filter(kind=Player.Kind.GUEST, date_joined__lte=cutoff, is_unsubscribed=False)
    _delete_accounts(guests.filter(~has_recent_mail, *(~is_needed() for is_needed in hooks.guest_retainers)))


def _erase_seat_addresses(cutoff: datetime) -> None:
    """Addresses that have an account are erased too, or the host could tell them from the others."""
    is_old = Exists(Game.objects.filter(pk=OuterRef("game"), created_at__lte=cutoff, status=Game.Status.CANCELLED))
    seats = Seat.objects.filter(HAS_INVITED_ADDRESS, is_old).order_by("game_id")
    rows = seats.values_list("pk", "game", "game__host", "invited_address", "invited_name")
    for seat_id, game_id, host_id, address, name in list(rows[:LAPSES_PER_SWEEP]):
        with transaction.atomic():
            lock_in_order(Game.objects.filter(pk=game_id))
            Seat.objects.filter(pk=seat_id).update(invited_address=NO_ADDRESS, invited_name="")
            confirmations = Mail.objects.filter(player=host_id, facts__title__icontains=address)
            remove_from_mail(confirmations, Identity((name,) if name else (), (address,), NO_ADDRESS))


def _delete_accounts(due: QuerySet[Player]) -> None:
    for found in list(due.order_by("date_joined")[:LAPSES_PER_SWEEP]):
        try:
            with transaction.atomic():
                # A confirmation takes the same lock.
                lock_for_deletion(found)
                if player := due.filter(pk=found.pk).first():
                    delete_account(player)
                    # One that was challenged keeps its emptied row, as a deleted account does.
                    with suppress(ProtectedError):
                        player.delete()
        except Exception:
            logger.exception("The unconfirmed account %s could not be removed. The others go on.", found.pk)
