"""An account between its sign-up and the confirmation of its address.

`Player.email` stays empty until then, so no game mail can go astray. The address may be a typo, so whoever knows the
password and whoever reads the mail count as two people until one browser has shown both.
"""

from datetime import timedelta

from allauth.account.models import EmailAddress
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import constant_time_compare

from games.players.models import NEVER_OPENED, Player

LAPSES_AFTER = timedelta(days=7)

# An account without any address waits for none.
IS_UNCONFIRMED = NEVER_OPENED & Q(Exists(EmailAddress.objects.filter(user=OuterRef("pk"))))

_PROOF = "sign_up_proof"
_DETAILS = "sign_up_details"
_FIELDS = ("username", "email", "display_name", "time_zone")


def unconfirmed() -> QuerySet[Player]:
    return Player.objects.filter(IS_UNCONFIRMED)


def note_password_given(request: HttpRequest, player: Player) -> None:
    """At sign-up, and at a login that still waits for the address. A new link gets its full time."""
    request.session[_PROOF] = player.get_session_auth_hash()
    if unconfirmed().filter(pk=player.pk).update(date_joined=timezone.now()):
        address = EmailAddress.objects.filter(user=player).latest("pk").email
        note_details(request, {name: getattr(player, name) for name in _FIELDS} | {"email": address})


def gave_password(request: HttpRequest, player: Player) -> bool:
    """Whether this browser has shown the password that the account has now."""
    return constant_time_compare(request.session.get(_PROOF, ""), player.get_session_auth_hash())


def note_details(request: HttpRequest, typed: dict[str, str]) -> None:
    request.session[_DETAILS] = {name: typed[name] for name in _FIELDS}


def noted_details(request: HttpRequest) -> dict[str, str]:
    """What this browser last signed up with."""
    details: dict[str, str] = request.session.get(_DETAILS, {})
    return details


def forget_details(request: HttpRequest) -> None:
    request.session.pop(_DETAILS, None)
