"""Deleting an account. Its row stays, emptied and under a neutral name, so that games and ratings stay whole."""

from contextlib import suppress

from django.contrib.auth.hashers import make_password
from django.db import transaction
from django.db.models import F, QuerySet

from games import actions, hooks
from games.lib.errors import Refused
from games.lib.locks import lock_in_order
from games.models import Game
from games.players.models import Player
from games.players.moving_out import bequeath_addresses, heirs_of
from games.privacy.export import remarks_of
from games.privacy.traces import former_guests, identity_of, remove_traces
from games.social.chat.models import Report


@transaction.atomic
def delete_account(player: Player) -> None:
    """Is never refused. Twice is the same as once."""
    lock_for_deletion(player)
    player = Player.objects.get(pk=player.pk)
    if player.is_former:
        return
    bequeath_addresses(player)
    identity = identity_of(player)
    for step in hooks.deletion_steps:
        step(player, identity)
    _leave_games(player)
    remove_traces(player, identity)
    remarks_of(player).delete()
    Report.objects.filter(game__seats__player=player, game__seats__number=F("seat")).delete()
    for holding in hooks.privacy_holdings:
        if not holding.is_kept:
            holding.rows(player).delete()
    # A new row in its place resets every column, also one that is added later. The new password ends each session.
    remains = {"kind": Player.Kind.DELETED, "username": identity.neutral_name, "is_active": False}
    Player(pk=player.pk, password=make_password(None), **remains).save()


def lock_for_deletion(player: Player) -> None:
    lock_in_order(
        *(rows for locks in hooks.deletion_locks for rows in locks(player)),
        Player.objects.filter(pk=player.pk),
        heirs_of(player),
        former_guests(),
        games_to_leave(player, Game.Status.WAITING),
        games_to_leave(player, Game.Status.PLAYING),
    )


def games_to_leave(player: Player, status: Game.Status) -> QuerySet[Game]:
    return Game.objects.filter(status=status, seats__player=player, seats__has_left=False).order_by("pk")


def _leave_games(player: Player) -> None:
    """A game that was made since the locks were taken may change before its own is ours, and then refuses."""
    for status, leave in ((Game.Status.WAITING, actions.decline), (Game.Status.PLAYING, actions.resign)):
        for game_id in list(games_to_leave(player, status).values_list("pk", flat=True)):
            with suppress(Refused):
                leave(game_id, player)
