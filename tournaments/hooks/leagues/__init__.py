"""Everything that leagues register with `games` and with tournaments."""

from datetime import datetime
from typing import Any

from django.urls import ResolverMatch

from games import hooks
from games.hooks import Backlog
from games.lib.wakeups import wake
from games.players.models import Player
from tournaments import actions
from tournaments.clubs.signals import member_joined
from tournaments.hooks.leagues import commands, privacy
from tournaments.leagues import absences, notices, roll, seasons
from tournaments.leagues.models import Division
from tournaments.leagues.visibility import find_league
from tournaments.models import Club, Tournament
from tournaments.signals import tournament_ended


def register() -> None:
    """After the tournaments' own, whose commands some of these stand before."""
    hooks.mail_commands.extend(commands.mail_commands())
    hooks.sweep_backlogs.append(Backlog(seasons.TASK, _is_due, _work_off, needs_sure_clock=True))
    hooks.clock_repairs.append(seasons.repair_leagues)
    hooks.events_with_rounds.append(absences.LEAGUES)
    hooks.route_gates.append(_check_route)
    hooks.privacy_holdings.extend(privacy.OF_LEAGUES)
    hooks.deletion_steps.append(privacy.part_with)
    member_joined.connect(_invite_newcomer)
    tournament_ended.connect(_wake_league)


def _is_due(now: datetime) -> bool:
    return seasons.due(now).exists()


def _work_off(now: datetime) -> None:
    if seasons.advance_due(now):
        actions.advance_due(now)


def _check_route(route: ResolverMatch, viewer: Player | None) -> None:
    if "league_id" in route.kwargs:
        find_league(route.kwargs["league_id"], viewer)


def _invite_newcomer(club: Club, player: Player, **kwargs: Any) -> None:
    for league in roll.open_to(player).filter(club=club):
        notices.send(notices.opened, league, [player])


def _wake_league(tournament: Tournament, **kwargs: Any) -> None:
    if Division.objects.filter(tournament=tournament).exists():
        wake(seasons.TASK)
