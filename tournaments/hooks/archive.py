"""Searching the archive by club and by tournament."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.history.archive.shelves import Scope
from games.lib.errors import NotFound, Refused
from games.models import Game
from games.players.models import Player
from tournaments.models import Tournament
from tournaments.visibility import visible_clubs, visible_tournaments


def _find_club(typed: str, viewer: Player | None = None) -> tuple[int, str]:
    clubs = visible_clubs(viewer)
    found = clubs.filter(slug=typed.lower()) or clubs.filter(name__iexact=typed)[:2]
    if not found:
        raise NotFound("not_found", _("No club is called “{name}”.").format(name=typed))
    if len(found) > 1:
        raise Refused("ambiguous", _("Several clubs are called “{name}”. Use the link on its page.").format(name=typed))
    return found[0].pk, found[0].name


def _find_tournament(typed: str, viewer: Player | None = None) -> tuple[int, str]:
    tournaments = visible_tournaments(viewer)
    number = int(typed) if typed.isdecimal() and len(typed) <= 18 else 0
    found = tournaments.filter(pk=number) or tournaments.filter(name__iexact=typed)[:2]
    if not found:
        raise NotFound("not_found", _("No tournament has the name or number “{name}”.").format(name=typed))
    if len(found) > 1:
        sentence = _("Several tournaments are called “{name}”. Give its number, or use the link on its page.")
        raise Refused("ambiguous", sentence.format(name=typed))
    return found[0].pk, found[0].name


def _club_of(game: Game) -> tuple[int | None, ...]:
    return _columns_of(game, "club", "guest_club")


def _tournament_of(game: Game) -> tuple[int | None, ...]:
    return _columns_of(game, "pk")


def _columns_of(game: Game, *columns: str) -> tuple[int | None, ...]:
    if not game.is_refereed:
        return ()
    return Tournament.objects.filter(rounds__tables__game=game).values_list(*columns).first() or ()


CLUB = Scope("club", gettext_lazy("Club"), _find_club, _club_of, is_bounded=False, find_as=_find_club)
TOURNAMENT = Scope(
    "tournament",
    gettext_lazy("Tournament"),
    _find_tournament,
    _tournament_of,
    is_bounded=True,
    find_as=_find_tournament,
)
