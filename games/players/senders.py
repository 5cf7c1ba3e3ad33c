"""Finding the player behind a mail's sender."""

from allauth.account.models import EmailAddress
from django.db.models import QuerySet, Value
from django.db.models.functions import Replace

from games.lib.spellings import GMAIL, is_same_mailbox, usual_spelling
from games.players.accounts import owner_of, writes_from
from games.players.models import Player
from games.players.sharing import players_at


def own_spelling(player: Player, address: str) -> str:
    """The address as the player has verified it. One that is not theirs stays as it is."""
    if address == player.mail_address:
        return address
    verified = EmailAddress.objects.filter(user=player, verified=True).values_list("email", flat=True)
    known = [player.mail_address] if player.is_guest else [*verified, player.shared_address]
    return next((own for own in known if is_same_mailbox(address, own)), address)


def is_sender(player: Player, address: str) -> bool:
    """Like `writes_from`, but in any spelling of the address."""
    return writes_from(player, own_spelling(player, address))


def player_writing_from(address: str) -> Player | None:
    """Like `owner_of`, but in any spelling of the address."""
    if owner := owner_of(address):
        return owner
    return next((row.user for row in _verified_like(address) if is_same_mailbox(address, row.email)), None)


def players_writing_from(address: str) -> list[Player]:
    """All whose mailbox it is, since a sender does not tell which of them wrote."""
    owner = player_writing_from(address)
    return players_at(own_spelling(owner, address) if owner else address)


def _verified_like(address: str) -> QuerySet[EmailAddress]:
    """Each search has a fixed start, which an index can find."""
    local, _at, domain = usual_spelling(address).rpartition("@")
    verified: QuerySet[EmailAddress] = EmailAddress.objects.filter(verified=True).select_related("user").order_by("pk")
    if not local:
        return verified.none()
    if domain != GMAIL:
        return verified.filter(email__startswith=f"{local}@")
    verified = verified.alias(undotted=Replace("email", Value(".")))
    return verified.filter(email__startswith=local[0], undotted__startswith=f"{local}@")
