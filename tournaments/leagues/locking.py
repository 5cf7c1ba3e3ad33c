"""Every action takes the league's row lock first."""

from django.utils.translation import gettext as _

from games.lib.errors import Conflict
from games.players.models import Player
from tournaments.clubs.actions import check_organiser
from tournaments.leagues.models import League
from tournaments.leagues.visibility import league_among


def lock(league_id: int) -> League:
    return League.objects.select_for_update(no_key=True).get(pk=league_among(League.objects.all(), league_id).pk)


def lock_as_organiser(league_id: int, player: Player) -> League:
    league = lock(league_id)
    check_organiser(league.club, player)
    return league


def check_is_not_over(league: League) -> None:
    if league.is_over:
        raise Conflict("league_over", _("This league is over."))


def check_goes_on(league: League) -> None:
    check_is_not_over(league)
    if league.is_ending:
        raise Conflict("last_season", _("This is the league's last season."))
