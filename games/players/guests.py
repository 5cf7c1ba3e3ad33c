"""People who are invited by address. A guest has no account, name or page until they say yes."""

import secrets
from contextlib import suppress
from itertools import count
from typing import Any

from allauth.account.models import EmailAddress
from django.contrib.auth.hashers import make_password
from django.core import signing
from django.db import IntegrityError, transaction
from django.utils.translation import gettext as _

from games.lib.errors import Refused
from games.lib.limits.mailboxes import count_unasked_mail
from games.lib.limits.rates import DAY, Rate
from games.lib.locks import lock_in_order
from games.lib.text import one_line
from games.players.accounts import clean_address, owner_of
from games.players.handles import GUEST_PREFIX, handle_key, suggested_handle
from games.players.models import LONGEST_DISPLAY_NAME, Player
from games.players.sharing import best_called, check_has_room, players_at, sharers_of, someone_called
from games.players.typed import get_typed_name, remove_address_parts

INVITATIONS_TO_AN_ADDRESS = Rate("invitations to an address", 5, DAY)

_signer = signing.Signer(salt="guest")


def invitee(typed_address: str, inviter: Player, name: str = "") -> Player:
    """Whoever has the address, or else a guest, who starts with the inviter's time zone and language."""
    address = clean_address(typed_address)
    known = addressee(address, name)
    if known and not known.is_guest:
        return known if name else _meant_by(typed_address, inviter) or known
    details = _new_guest(address, inviter, name or get_typed_name(typed_address))
    return known or Player.objects.get_or_create(guest_address=address, defaults=details)[0]


def sharing_invitee(typed_address: str, inviter: Player, name: str) -> Player:
    """The person of this name at an address that is or will be another's. A new one is a guest who awaits consent."""
    address = clean_address(typed_address)
    if not clean_invited_name(name, address):
        raise Refused("no_name", _("Whoever shares an address needs a name, which tells their mail from the other's."))
    known = someone_called(name[:LONGEST_DISPLAY_NAME], address)
    if known and not known.is_guest:
        return known
    details = _new_guest(address, inviter, name)
    return known or Player.objects.create(shared_address=address, **details)


def clean_invited_name(name: str, address: str) -> str:
    """Return the part of `name` that may be published for the owner of `address`, or "" if there is none."""
    name = remove_address_parts(one_line(name), address)[:LONGEST_DISPLAY_NAME].strip()
    return name if any(map(str.isalnum, name)) else ""


def _meant_by(typed: str, host: Player) -> Player | None:
    """At a shared address, the one whose name stands before it, or else the first but the host."""
    address = clean_address(typed)
    others = [player for player in players_at(address) if player != host]
    name = typed.rpartition("<")[0]
    named = someone_called(name, address)
    return (named if named in others else best_called(name, others)) or next(iter(others), None)


def addressee(address: str, name: str = "") -> Player | None:
    """Whom an invitation to this address is for. Of several there, the one of that name, or else the first."""
    return (
        someone_called(name[:LONGEST_DISPLAY_NAME], address)
        or owner_of(address)
        or _guest_at(address)
        or next(iter(players_at(address)), None)
    )


def _guest_at(address: str) -> Player | None:
    return Player.objects.exclude(guest_address="").filter(guest_address=address).first()


def count_invitation(address: str) -> None:
    """Raise `TooOften` past the limits for `address`. Accounts count too, or a refusal would show who has none."""
    if not INVITATIONS_TO_AN_ADDRESS.allows(address):
        raise INVITATIONS_TO_AN_ADDRESS.refusal(
            address, _("{address} has had enough invitations for today.").format(address=address)
        )
    count_unasked_mail(address)


def _new_guest(address: str, inviter: Player, name: str) -> dict[str, Any]:
    # Another name must not get round a guest's wish for no more invitations.
    earlier = [_guest_at(address), *sharers_of(address).filter(kind=Player.Kind.GUEST)]
    return {
        "is_unsubscribed": any(guest and guest.is_unsubscribed for guest in earlier),
        "username": GUEST_PREFIX + secrets.token_hex(6),
        "kind": Player.Kind.GUEST,
        "password": make_password(None),
        "display_name": clean_invited_name(name, address),
        "time_zone": inviter.time_zone,
        "language": inviter.language,
    }


@transaction.atomic
def welcome(player: Player, name: str = "") -> Player:
    """Gives a guest who said yes their account. They read our mail, so the address is verified.

    `name` belongs to the accepted invitation, and replaces the name from an earlier one.
    """
    player = Player.objects.select_for_update(no_key=True).get(pk=player.pk)
    check_has_consent(player)
    if player.is_guest:
        player.display_name = clean_invited_name(name, player.guest_address) or player.display_name
        _open_account(player, is_shared=owner_of(player.guest_address) is not None)
    return player


def check_has_consent(player: Player) -> None:
    if player.awaits_consent:
        sentence = _("{name} would share this mailbox with another player. If you agree to that, reply “share”.")
        raise Refused("needs_consent", sentence.format(name=player.display_name))


@transaction.atomic
def agree_to_share(player: Player) -> Player:
    """On the word of whoever reads the mailbox, gives a guest their account there. Twice is the same as once."""
    player = Player.objects.select_for_update(no_key=True).get(pk=player.pk)
    if player.awaits_consent:
        address = player.shared_address
        check_has_room(address)
        _open_account(player, is_shared=bool(owner_of(address) or _guest_at(address)))
    return player


def _open_account(guest: Player, *, is_shared: bool) -> None:
    guest.kind, guest.email = Player.Kind.PERSON, guest.mail_address
    guest.guest_address, guest.shared_address = "", guest.email if is_shared else ""
    guest.display_name = clean_invited_name(guest.display_name, guest.email)
    guest.username = generate_handle(guest)
    guest.is_unsubscribed = False
    guest.save()
    EmailAddress.objects.create(user=guest, email=guest.email, verified=not is_shared, primary=True)


@transaction.atomic
def take_over_invitations(player: Player, address: str) -> None:
    """When someone verifies an address that was invited before, what waited for the guest now waits for them."""
    guest = Player.objects.filter(guest_address=address.lower()).first()
    if guest is None:
        return
    lock_in_order(Player.objects.filter(pk__in=[guest.pk, player.pk]))
    for relation in Player._meta.related_objects:
        rows = relation.related_model._base_manager.filter(**{relation.field.name: guest})
        for pk in list(rows.values_list("pk", flat=True)):
            # Where the player was invited under both names, the guest's invitation is left to expire.
            with suppress(IntegrityError), transaction.atomic():
                rows.filter(pk=pk).update(**{relation.field.name: player})
    Player.objects.filter(pk=guest.pk).update(kind=Player.Kind.DELETED, guest_address="", is_active=False)


def guest_key(guest: Player) -> str:
    """For links in invitations. It opens nothing once the guest has an account."""
    return _signer.sign(str(guest.pk))


def guest_with_key(key: str) -> Player | None:
    try:
        return Player.objects.filter(kind=Player.Kind.GUEST, pk=_signer.unsign(key)).first()
    except signing.BadSignature:
        return None


def generate_handle(player: Player) -> str:
    """Return a free handle from the display name, or from the id if there is none. It never uses the address."""
    return free_handle(suggested_handle(player.display_name or f"Player{player.pk}"))


def free_handle(wish: str) -> str:
    candidates = (f"{wish}{number if number > 1 else ''}" for number in count(1))
    return next(name for name in candidates if not Player.objects.filter(handle_key=handle_key(name)).exists())
