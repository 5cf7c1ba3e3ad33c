"""Several players at one mailbox, such as a couple.

allauth lets one account verify an address, and that stays so. The others name it in `Player.shared_address`, once
whoever reads the mailbox has agreed, and to allauth it is their unverified main address. To read the mailbox opens all
these accounts. To be logged in to one opens no other.
"""

import re
from collections import defaultdict
from collections.abc import Iterable

from allauth.account.models import EmailAddress
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from games.lib.errors import Refused
from games.lib.spellings import usual_spelling
from games.players.handles import handle_key
from games.players.models import Player

MOST_SHARERS = 5
"""Besides the account that has verified the address."""


def sharers_of(address: str) -> QuerySet[Player]:
    """With the guests for whom consent is still to come."""
    return Player.objects.exclude(shared_address="").filter(shared_address=address.lower()).order_by("pk")


def players_at(address: str) -> list[Player]:
    """The active accounts that this mailbox opens. The one that has verified it comes first."""
    verified = Player.objects.filter(emailaddress__email=address.lower(), emailaddress__verified=True)
    return [player for player in (*verified, *sharers_of(address)) if player.is_active and not player.is_guest]


def mates_of(player: Player) -> list[Player]:
    """The others whose mailbox is the player's main one."""
    return [other for other in players_at(player.email) if other != player] if player.email else []


def someone_called(name: str, address: str) -> Player | None:
    """The player or guest at this address who has that display name or handle, or else is known by its first name."""
    guest = Player.objects.exclude(guest_address="").filter(guest_address=address.lower())
    people = [*players_at(address), *guest, *sharers_of(address).filter(kind=Player.Kind.GUEST)]
    wanted = _name_key(name)
    called = (each for each in people if wanted in (_name_key(each.display_name), _name_key(each.username)))
    by_first_name = (each for each in people if _name_key(each.get_full_name()) == _first_name_key(name))
    return (next(called, None) or next(by_first_name, None)) if wanted else None


def best_called(name: str, players: Iterable[Player]) -> Player | None:
    """The one of these whom a name, or a part of one such as a first name, points to."""
    typed = set(re.findall(r"\w+", handle_key(name)))
    called = [each for each in players if typed <= set(re.findall(r"\w+", handle_key(each.introduction)))]
    return called[0] if typed and len(called) == 1 else None


def households(players: Iterable[Player]) -> list[list[Player]]:
    """Those of these players who can read one another's mail, in groups."""
    by_id = {player.pk: player for player in players}
    at: dict[str, list[Player]] = defaultdict(list)
    verified = EmailAddress.objects.filter(user__in=by_id, verified=True).values_list("user", "email")
    shared = [(pk, player.shared_address) for pk, player in by_id.items() if player.shared_address]
    for pk, address in sorted({*verified, *shared}):
        at[usual_spelling(address)].append(by_id[pk])
    return [list(dict.fromkeys(group)) for group in at.values() if len(set(group)) > 1]


def check_has_room(address: str) -> None:
    if sharers_of(address).exclude(kind=Player.Kind.GUEST).count() >= MOST_SHARERS:
        sentence = _("At most {count} players can share one address.")
        raise Refused("too_many_sharers", sentence.format(count=MOST_SHARERS + 1))


def _first_name_key(name: str) -> str | None:
    """Only of a first name and a surname. What is longer may tell two people apart, as “Hans Roth jun.” does."""
    surname, _comma, given = name.rpartition(",")
    words = [*given.split(), *surname.split()]
    return _name_key(words[0]) if len(words) == 2 else None


def _name_key(name: str) -> str:
    """“Roth, Erika” is “Erika Roth”, and so is the handle that was made of it."""
    surname, _comma, given = handle_key(name).rpartition(",")
    return "".join(filter(str.isalnum, given + surname))
