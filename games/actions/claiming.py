"""Claiming an account that has no address."""

from django.db import transaction

from games.actions.friends import set_friend
from games.actions.vacations import games_in_play
from games.lib.locks import lock_in_order
from games.players.claims import Claim, give_address
from games.players.models import Player


@transaction.atomic
def claim_account(key: str) -> Player:
    """From now on the player gets their own turns, the running ones too, and their friends get none."""
    claim = Claim.from_key(key)
    players = Player.objects.filter(pk=claim.player.pk) | Player.objects.filter(guest_address=claim.address)
    lock_in_order(players, games_in_play(claim.player))
    # Somebody else may have been quicker.
    claim = Claim.from_key(key)
    give_address(claim)
    for game_id in games_in_play(claim.player).order_by("pk").values_list("pk", flat=True):
        set_friend(game_id, claim.player, None)
    return claim.player
