"""Which leagues a viewer may see: those of the clubs that they may see."""

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from games.lib.errors import NotFound
from games.players.models import Player
from games.visibility import LARGEST_ID
from tournaments.leagues.models import League
from tournaments.visibility import visible_clubs


def visible_leagues(viewer: Player | None) -> QuerySet[League]:
    return League.objects.filter(club__in=visible_clubs(viewer))


def find_league(league_id: int, viewer: Player | None) -> League:
    return league_among(visible_leagues(viewer), league_id)


def league_among(leagues: QuerySet[League], league_id: int) -> League:
    found = leagues.select_related("club").filter(pk=min(league_id, LARGEST_ID)).first()
    if found is None:
        raise NotFound("not_found", _("There is no league {id}.").format(id=league_id))
    return found
