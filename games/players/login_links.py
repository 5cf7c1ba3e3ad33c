"""A link that logs a player in, once. Nothing is stored: its key is signed with what a login changes."""

from datetime import timedelta

from django.core import signing
from django.utils.translation import gettext as _

from games.outbox.letters import Letter, button, heading, link, paragraph, small_print
from games.outbox.models import Mail
from games.outbox.notices import Role, notice
from games.players.models import Player

LIFE = timedelta(hours=1)
"""A cheap mail host can take half of that to deliver."""


def login_key(player: Player) -> str:
    return _signer(player).sign(str(player.pk))


def player_with_key(key: str, *, to_use: bool = False) -> Player | None:
    """`to_use` locks the player, so that of two requests at once only one logs in."""
    number = key.partition(":")[0]
    if not (number.isascii() and number.isdecimal() and len(number) < 19):
        return None
    people = Player.objects.filter(pk=number, kind=Player.Kind.PERSON, is_active=True)
    player = (people.select_for_update(no_key=True) if to_use else people).first()
    try:
        return player if player and _signer(player).unsign(key, max_age=LIFE) else None
    except signing.BadSignature:
        return None


def _signer(player: Player) -> signing.TimestampSigner:
    """A login, a new password and a new main address each end the links that are out."""
    last_login = player.last_login.timestamp() if player.last_login else ""
    return signing.TimestampSigner(salt=f"login link {last_login} {player.password} {player.email}")


@notice("login_link", role=Role.ANSWER)
def login_link(mail: Mail) -> Letter | None:
    if mail.player is None or not mail.player.is_active:
        return None
    blocks = [
        heading(_("Your login link")),
        paragraph(_("It works once, within an hour. Do not pass this mail on: the link opens your account.")),
        button(_("Log in as {name}").format(name=mail.player.username), link("login_link", login_key(mail.player))),
        small_print(_("If you did not ask for it, do nothing.")),
    ]
    return Letter("account", "Zatre: " + _("Your login link"), blocks, can_be_answered=False)
