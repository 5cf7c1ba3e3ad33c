"""What happens to a shared mailbox when one of its players leaves it."""

from typing import Any

from allauth.account import signals
from allauth.account.models import EmailAddress
from django.db import transaction
from django.db.models import QuerySet
from django.dispatch import receiver

from games.players.models import Player
from games.players.sharing import sharers_of


def heirs_of(player: Player) -> QuerySet[Player]:
    """Those who share an address that this player has verified."""
    verified = EmailAddress.objects.filter(user=player, verified=True).values("email")
    return Player.objects.exclude(shared_address="").filter(shared_address__in=verified, kind=Player.Kind.PERSON)


def bequeath_addresses(player: Player) -> None:
    """Before a deletion, so that it erases no address that another still uses. Needs the locks of the heirs."""
    for address in set(heirs_of(player).values_list("shared_address", flat=True)):
        EmailAddress.objects.filter(user=player, email=address).delete()
        _pass_on(address)


@transaction.atomic
def _pass_on(address: str) -> None:
    """The first of the others becomes the account that has verified it."""
    if heir := sharers_of(address).filter(kind=Player.Kind.PERSON).order_by("-is_active", "pk").first():
        Player.objects.filter(pk=heir.pk).update(shared_address="")
        EmailAddress.objects.update_or_create(user=heir, email=address, defaults={"verified": True, "primary": True})


@receiver(signals.email_removed)
def _address_removed(email_address: EmailAddress, **details: Any) -> None:
    if email_address.verified:
        _pass_on(email_address.email)


@receiver(signals.email_confirmed)
def _address_confirmed(email_address: EmailAddress, **details: Any) -> None:
    """A sharer can verify the address while nobody else has."""
    sharers_of(email_address.email).filter(pk=email_address.user_id).update(shared_address="")


@receiver(signals.email_changed)
def _main_address_changed(user: Player, **details: Any) -> None:
    """A sharer who has moved can no longer be reached, or logged in, through the mailbox."""
    if user.shared_address and user.shared_address != user.email:
        EmailAddress.objects.filter(user=user, email=user.shared_address).delete()
        user.shared_address = ""
        user.save(update_fields=["shared_address"])
