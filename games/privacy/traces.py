"""Copies of a player's names and addresses in rows that are not theirs."""

import re
from dataclasses import dataclass

from allauth.account.models import EmailAddress
from django.apps import apps
from django.db.models import Q, QuerySet

from games.inbox.models import Incoming
from games.models import NO_ADDRESS, Seat
from games.outbox import trial
from games.outbox.models import Mail
from games.players.handles import FORMER_PREFIX, handle_key
from games.players.models import Player

_SENTENCES = ("reason", "title", "words")


@dataclass(frozen=True)
class Identity:
    """Who a player was, and what they are called from now on."""

    names: tuple[str, ...]
    addresses: tuple[str, ...]
    """Only the verified ones: anyone can claim an address."""
    neutral_name: str

    def removed_from(self, text: str) -> str:
        names = [re.escape(name) for name in sorted(self.names, key=len, reverse=True)]
        addresses = [f"(?i:{re.escape(address)})" for address in self.addresses]
        # Ada is no part of Adam, Ada-Marie or Ada.B, who are other players.
        whole = rf"(?<!\w)(?<!\w[.-])(?:{'|'.join(addresses + names)})(?![.-]?\w)"
        return re.sub(whole, self.neutral_name, text)


def identity_of(player: Player) -> Identity:
    neutral_name = f"{FORMER_PREFIX}{player.pk}"
    # Someone may have chosen it before the prefix was reserved.
    while Player.objects.filter(handle_key=handle_key(neutral_name)).exists():
        neutral_name += "x"
    addresses = EmailAddress.objects.filter(user=player, verified=True).values_list("email", flat=True)
    return Identity((player.introduction, player.get_full_name(), player.username), tuple(addresses), neutral_name)


def former_guests() -> QuerySet[Player]:
    """A guest whose invitations went to an account still has the name from the roster, and no link to that account."""
    return Player.objects.filter(kind=Player.Kind.DELETED).exclude(display_name="")


def remove_traces(player: Player, identity: Identity) -> None:
    """Needs the player's addresses to be still there."""
    invited = Seat.objects.filter(Q(player=player) | Q(invited_address__in=identity.addresses))
    invited.exclude(invited_address="").update(invited_address=NO_ADDRESS, invited_name="")
    former_guests().update(display_name="")
    _forget_addresses(player, identity)
    trial.forget_to(identity.addresses)
    remove_from_mail(Mail.objects.filter(game_id__in=player.seats.values("game")), identity)
    if apps.is_installed("django.contrib.admin"):
        log = apps.get_model("admin", "LogEntry").objects
        about = log.filter(content_type__model="player", object_id=str(player.pk))
        (about | log.filter(object_repr__in=identity.addresses)).update(object_repr=identity.neutral_name)


def remove_from_mail(mails: QuerySet[Mail], identity: Identity) -> None:
    """For other people's mail that may speak of the player."""
    for mail in mails.filter(facts__has_any_keys=_SENTENCES).iterator():
        worded = {key: identity.removed_from(mail.facts[key]) for key in _SENTENCES if key in mail.facts}
        if mail.facts | worded != mail.facts:
            Mail.objects.filter(pk=mail.pk).update(facts=mail.facts | worded)
    # A reply quotes our mail, with its names and chat. Its fingerprint stays, so a second delivery does nothing.
    Incoming.objects.filter(answers__in=mails).exclude(read_at=None).update(raw=b"", is_erased=True)


def _forget_addresses(player: Player, identity: Identity) -> None:
    claimed_by_others = EmailAddress.objects.exclude(user=player).values("email")
    claimed = EmailAddress.objects.filter(user=player).exclude(email__in=claimed_by_others).values("email")
    Mail.objects.filter(Q(address__in=identity.addresses) | Q(address__in=claimed), player=None).delete()
    Mail.objects.filter(address__in=identity.addresses).update(address="")
    for address in identity.addresses:
        for mail in Mail.objects.filter(facts__stranger=address):
            Mail.objects.filter(pk=mail.pk).update(facts=mail.facts | {"stranger": ""})
