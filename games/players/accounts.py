"""Finding and making accounts."""

from allauth.account.models import EmailAddress
from django.conf import settings
from django.contrib.auth.hashers import make_password
from django.core.exceptions import ValidationError
from django.core.validators import validate_email
from django.db import IntegrityError, transaction
from django.utils.translation import gettext as _

from games.bots import BOTS
from games.lib.errors import Conflict, Refused
from games.lib.text import one_line
from games.players.handles import handle_key, validate_handle
from games.players.models import Player
from games.players.sharing import check_has_room, players_at
from games.players.typed import bare_address
from games.players.unconfirmed import IS_UNCONFIRMED

LONGEST_ADDRESS = 254


def player_named(handle: str) -> Player | None:
    """Ignores visibility, so it is for the operator's commands. For user input, see `visibility.visible_player`."""
    key = handle_key(one_line(handle))
    if key in BOTS:
        details = {"kind": Player.Kind.BOT, "password": make_password(None)}
        return Player.objects.get_or_create(username=key, defaults=details)[0]
    people = Player.objects.filter(kind=Player.Kind.PERSON, is_active=True).exclude(IS_UNCONFIRMED)
    return people.filter(handle_key=key).first()


def nobody_called(handle: str) -> str:
    return _("Nobody here is called “{name}”.").format(name=one_line(handle)[:80])


def owner_of(address: str) -> Player | None:
    """The player who has verified this address."""
    return Player.objects.filter(emailaddress__email=address.lower(), emailaddress__verified=True).first()


def writes_from(player: Player, address: str) -> bool:
    """Whether mail from this address may act for the player."""
    if address and address.lower() in (player.guest_address, player.shared_address):
        return True
    return not player.is_guest and owner_of(address) == player


def clean_address(typed: str) -> str:
    address = bare_address(one_line(typed).lower())
    try:
        validate_email(address)
    except ValidationError:
        raise Refused("bad_address", _("“{text}” is not an e-mail address.").format(text=address[:80])) from None
    if len(address) > LONGEST_ADDRESS:
        raise Refused("bad_address", _("An address is at most {limit} characters long.").format(limit=LONGEST_ADDRESS))
    return address


def check_handle_is_free(handle: str, asker: Player | None = None) -> None:
    """Raises `ValidationError`, for forms."""
    validate_handle(handle)
    if Player.objects.filter(handle_key=handle_key(handle)).first() not in (None, asker):
        raise ValidationError(_("The name “{name}” is taken.").format(name=handle), "name_taken")


@transaction.atomic
def add_player(handle: str, address: str, *, may_share: bool = False) -> Player:
    """An account with a verified address and no password. `may_share` vouches for the consent of its reader."""
    address = clean_address(address)
    try:
        check_handle_is_free(handle)
    except ValidationError as error:
        raise Refused(error.code or "bad_name", error.messages[0]) from None
    is_taken = bool(owner_of(address) or players_at(address))
    if is_taken and not may_share:
        raise Conflict("address_taken", _("{address} belongs to another player.").format(address=address))
    check_has_room(address)
    try:
        player = Player.objects.create_user(handle, address, shared_address=address if is_taken else "")
        EmailAddress.objects.create(user=player, email=address, verified=not is_taken, primary=True)
    except IntegrityError:
        raise Conflict("name_taken", _("The name “{name}” is taken.").format(name=handle)) from None
    return player


def set_language(player: Player, language: str) -> None:
    """Of the player's pages and mails."""
    if language not in dict(settings.LANGUAGES):
        raise Refused(
            "bad_language", _("The languages are: {codes}.").format(codes=", ".join(dict(settings.LANGUAGES)))
        )
    player.language = language
    player.save(update_fields=["language"])
