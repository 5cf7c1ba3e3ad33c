"""The members whom an organiser means in a mail, where nobody types player names."""

from django.utils.translation import gettext as _

from games.lib.errors import Refused
from games.players.handles import handle_key
from games.players.models import Player
from tournaments.models import MEMBERS, Club


def player_names(club: Club, typed: str) -> list[str]:
    """Commas part the names. Each is a player name, a full name, or a part of one that only one member has."""
    members = list(club.players(*MEMBERS))
    return [player.username for name in typed.split(", ") for player in _meant_by(name, members, club)]


def _meant_by(name: str, members: list[Player], club: Club) -> list[Player]:
    found = _called(name, members)
    if len(found) > 1:
        sentence = _("Several members are called “{name}”. Write one of these in full: {names}.")
        names = ", ".join(sorted(member.introduction for member in found))
        raise Refused("ambiguous_name", sentence.format(name=name[:80], names=names))
    by_handle = {member.handle_key: member for member in members}
    without_commas = [by_handle.get(handle_key(word)) for word in name.split()]
    if not found and not all(without_commas):
        raise Refused("not_a_member", _("{name} is not a member of {club}.").format(name=name[:80], club=club.name))
    return found or list(filter(None, without_commas))


def _called(name: str, members: list[Player]) -> list[Player]:
    """A first name that is one member's player name may as well mean another, unless it is all that they are called."""
    key = handle_key(name)
    whole = [each for each in members if key in map(handle_key, (each.get_full_name(), each.introduction))]
    in_part = [each for each in members if key in (each.handle_key, *handle_key(each.get_full_name()).split())]
    return whole or in_part
