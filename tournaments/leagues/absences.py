"""The season that a vacation may cost. Who rests is decided as it starts, so coming back has nothing to undo."""

from collections.abc import Iterator
from datetime import datetime, timedelta

from django.db.models import Max
from django.utils.translation import gettext as _

from games.clocks.clock import Interval
from games.hooks import CoveredRound, EventsWithRounds
from games.players.models import Player
from tournaments.absences import may_miss
from tournaments.leagues import roll, tables
from tournaments.leagues.models import League
from tournaments.leagues.plan import sample_division


def covered(player: Player, absence: Interval, now: datetime) -> Iterator[CoveredRound]:
    places = roll.all_staying().filter(player=player, league__is_ending=False).select_related("league__club")
    for league in (place.league for place in places if not place.league.is_over):
        if may_miss(sample_division(league, now), absence, _next_start(league, now)):
            words = _(
                "{name}: season {season} may fall into your vacation. You then sit it out, and keep your place."
            ).format(name=league.name, season=league.season + 1)
            yield CoveredRound(words, league.season + 1)


def _next_start(league: League, now: datetime) -> Interval:
    """Its earliest and its latest. A first season waits for its organiser, and may start today."""
    if not league.is_in_season:
        start = max(league.next_start or now, now)
        return Interval(start, start)
    last_day = tables.tournaments_of(league, league.season).aggregate(last=Max("rounds__ends_by"))["last"] or now
    pause = timedelta(days=league.break_days)
    return Interval(now + pause, max(last_day, now) + pause)


LEAGUES = EventsWithRounds(covered)
