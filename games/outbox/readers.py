"""The players whose mail goes to one mailbox."""

from collections.abc import Iterable
from datetime import timedelta
from typing import Any

from django.contrib.auth import get_user_model
from django.db.models import OuterRef, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

RECENTLY = timedelta(days=14)


def at_mailbox_of(player: Any) -> QuerySet[Any]:
    """With the player, and with guests. Each of the searches has an index."""
    players, address = get_user_model().objects, player.mail_address.lower()
    searches = (
        players.exclude(shared_address="").filter(shared_address=address),
        players.exclude(guest_address="").filter(guest_address=address),
        players.filter(emailaddress__email=address, email=address),
    )
    return players.filter(pk__in={player.pk, *(pk for found in searches for pk in found.values_list("pk", flat=True))})


def sharers_with(player: str) -> QuerySet[Any]:
    """For a subquery, where `player` leads to the outer one's. An unanswered invitation soon stops counting."""
    is_there = Q(shared_address=OuterRef(f"{player}email")) | Q(shared_address=OuterRef(f"{player}guest_address"))
    counts = Q(kind="person") | Q(date_joined__gte=timezone.now() - RECENTLY)
    return get_user_model().objects.exclude(shared_address="").filter(is_there, counts)


def subject_for(players: Iterable[Any], subject: str) -> str:
    """Says whose a mail in a shared mailbox is. The name comes first, where a phone does not cut it off."""
    names = ((each.display_name or each.mail_address) if each.is_guest else each.introduction for each in players)
    return _("For {name}: {subject}").format(name=" / ".join(names), subject=subject)
