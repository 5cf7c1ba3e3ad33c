"""Whom a club has on its books: held against a roster that comes in, and written out for its organisers."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.db.models import QuerySet

from games.players.models import LONGEST_DISPLAY_NAME, Player
from games.players.sharing import someone_called
from games.visibility import find_hidden_ids
from tournaments.clubs.actions import Role, check_organiser
from tournaments.files.roster import Person
from tournaments.models import MEMBERS, Club, Membership


@dataclass(frozen=True)
class Line:
    name: str
    address: str
    handle: str
    membership: Membership


def lines_of(club: Club, organiser: Player) -> list[Line]:
    """Members, and those who are invited, by name. It shows no more than the organisers' pages and own lists do."""
    check_organiser(club, organiser)
    memberships = club.memberships.filter(role__in=(*MEMBERS, Role.INVITED), player__is_active=True)
    lines = [_line(membership, organiser) for membership in _exclude_hidden(memberships, organiser)]
    return sorted(lines, key=lambda line: ((line.name or line.address).casefold(), line.membership.pk))


def namesake_at_address(person: Person) -> Player | None:
    return someone_called(person.name[:LONGEST_DISPLAY_NAME], person.address)


def find_hidden_non_member_ids(memberships: Iterable[Membership], organiser: Player) -> set[int]:
    """Return the player ids of the non-members who have no `invited_address`, and are hidden from `organiser`."""
    by_account = (each for each in memberships if each.role not in MEMBERS and not each.invited_address)
    return find_hidden_ids({membership.player_id for membership in by_account}, organiser)


def _exclude_hidden(memberships: QuerySet[Membership], organiser: Player) -> list[Membership]:
    memberships = memberships.select_related("player")
    hidden_ids = find_hidden_non_member_ids(memberships, organiser)
    return [membership for membership in memberships if membership.player_id not in hidden_ids]


def _is_known_by_account(membership: Membership) -> bool:
    """An invitation by address does not show whose account has that address."""
    return membership.role in MEMBERS or not membership.invited_address


def _name(membership: Membership) -> str:
    return membership.player.get_full_name() if _is_known_by_account(membership) else membership.invited_name


def _line(membership: Membership, organiser: Player) -> Line:
    player, address = membership.player, membership.invited_address
    if not _is_known_by_account(membership):
        return Line(_name(membership), address, "", membership)
    # An address that its owner has given up would be invited as a stranger by the next import.
    is_shown = player == organiser or address == player.mail_address
    return Line(_name(membership), player.mail_address if is_shown else "", player.username, membership)
