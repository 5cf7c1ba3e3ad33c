"""Choosing the language of the pages, and for a player of their mail too."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils import translation
from django.views.decorators.http import require_POST
from django.views.i18n import set_language as remember_in_browser

from games.players.accounts import set_language
from games.players.models import Player
from games.views.access import viewer_of


@contextmanager
def readers_locale(request: HttpRequest, reader: Player) -> Iterator[None]:
    """For the page behind a link in a mail: in that mail's language, until the language buttons say otherwise."""
    chosen = request.COOKIES.get(settings.LANGUAGE_COOKIE_NAME, "")
    # For a reader who is logged in, the buttons set the account's language.
    is_chosen = chosen in dict(settings.LANGUAGES) and viewer_of(request) != reader
    with reader.locale(), translation.override(chosen if is_chosen else reader.language):
        yield


@require_POST
def choose(request: HttpRequest) -> HttpResponse:
    if player := viewer_of(request):
        set_language(player, request.POST.get("language", ""))
    return remember_in_browser(request)
