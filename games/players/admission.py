"""Who may get an account, and who may bring others in."""

from django.conf import settings
from django.utils.translation import gettext as _

from games.lib.errors import Forbidden
from games.players.models import Player


def is_sign_up_open() -> bool:
    """Otherwise an account begins with an invitation, which proves the address as well."""
    return settings.SIGN_UP == "open"


def may_invite(player: Player) -> bool:
    """On their own account. A club's organisers can always invite to it."""
    return settings.INVITERS == "players" or player.is_staff


def check_may_challenge_address(host: Player) -> None:
    """Refuses a member's address too, or the answer would tell who has an account."""
    if not may_invite(host):
        sentence = _("Here a club's organisers invite new people. Challenge others by their player name.")
        raise Forbidden("may_not_invite", sentence)


def check_may_share_mailbox(player: Player) -> None:
    if not may_invite(player):
        sentence = _("Here a club's organisers invite new people. Ask them to invite whoever shares your mailbox.")
        raise Forbidden("may_not_invite", sentence)


def may_found_club(player: Player | None) -> bool:
    """A visitor may, after logging in."""
    return settings.FOUNDERS == "players" or bool(player and player.is_staff)


def check_may_found_club(player: Player) -> None:
    if not may_found_club(player):
        raise Forbidden("may_not_found_club", _("Only the site's staff can found a club here."))
