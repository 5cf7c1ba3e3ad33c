"""Whether pages draw the numbers on cards and tiles as pips or as digits."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from games.lib.errors import Refused
from games.players.models import Player

COOKIE = "numbers"
PIPS, DIGITS = "pips", "digits"


def style_for(request: HttpRequest, reader: object) -> str:
    """A visitor's choice is in a cookie. It also counts where a mail's link stands in for the reader's login."""
    has_account_chosen = isinstance(reader, Player) and reader.wants_digits
    is_visitor = not isinstance(getattr(request, "user", None), Player)
    return DIGITS if has_account_chosen or (is_visitor and request.COOKIES.get(COOKIE) == DIGITS) else PIPS


@require_POST
def choose(request: HttpRequest) -> HttpResponse:
    style, back = request.POST.get("numbers"), request.POST.get("next", "")
    if style not in (PIPS, DIGITS):
        raise Refused("bad_numbers", _("Numbers can be shown as pips or as digits."))
    is_ours = back.startswith("/") and url_has_allowed_host_and_scheme(back, allowed_hosts=None)
    response = redirect(back if is_ours else "home")
    if isinstance(request.user, Player):
        request.user.wants_digits = style == DIGITS
        request.user.save(update_fields=["wants_digits"])
    elif style == DIGITS:
        age, is_secure = settings.LANGUAGE_COOKIE_AGE, settings.LANGUAGE_COOKIE_SECURE
        response.set_cookie(COOKIE, DIGITS, max_age=age, secure=is_secure, httponly=True, samesite="Lax")
    if style == PIPS:
        response.delete_cookie(COOKIE, samesite="Lax")
    return response
