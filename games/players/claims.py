"""How a member who has no address makes the account their own: by a link that was mailed to their new address."""

from dataclasses import dataclass
from datetime import timedelta
from typing import Self

from allauth.account.models import EmailAddress
from django.core import signing
from django.db import IntegrityError, transaction
from django.utils.translation import gettext as _

from games.lib.errors import Conflict, NotFound
from games.players.accounts import owner_of
from games.players.guests import take_over_invitations
from games.players.models import Player

CLAIM_LIFE = timedelta(days=14)

_SALT = "claim"


@dataclass(frozen=True)
class Claim:
    player: Player
    address: str

    @classmethod
    def from_key(cls, key: str) -> Self:
        """A key holds only while the account has no address, and until a newer one is sent."""
        try:
            number, series, address = signing.loads(key, salt=_SALT, max_age=CLAIM_LIFE)
            offline = Player.objects.filter(kind=Player.Kind.OFFLINE, is_active=True)
            return cls(offline.get(pk=number, turn_link_series=series), address)
        except signing.BadSignature, Player.DoesNotExist:
            raise NotFound("no_claim", _("This link has been used, or has ended. Ask for a new one.")) from None


def claim_key(player: Player, address: str) -> str:
    return signing.dumps([player.pk, player.turn_link_series, address], salt=_SALT)


def give_address(claim: Claim) -> None:
    """Needs the player's lock. They read our mail, so the address is verified."""
    player, address = claim.player, claim.address
    if owner_of(address):
        raise _taken(address)
    player.kind, player.email = Player.Kind.PERSON, address
    player.save(update_fields=["kind", "email"])
    try:
        with transaction.atomic():
            EmailAddress.objects.create(user=player, email=address, verified=True, primary=True)
    except IntegrityError:
        raise _taken(address) from None
    take_over_invitations(player, address)


def _taken(address: str) -> Conflict:
    return Conflict("address_taken", _("{address} belongs to another player.").format(address=address))
