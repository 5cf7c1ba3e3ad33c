"""Decorators that run an organiser's POST request under the row lock of what its route names."""

from typing import Any

from games.lib.locks import lock_in_order
from games.views.versions import lock_on_post
from tournaments.leagues.models import League
from tournaments.models import Club, Tournament
from tournaments.visibility import held_by


@lock_on_post
def lock_league_on_post(league_id: int) -> None:
    lock_in_order(League.objects.filter(pk=league_id))


@lock_on_post
def lock_tournament_on_post(tournament_id: int, **_arguments: Any) -> None:
    lock_in_order(Tournament.objects.filter(pk=tournament_id))


@lock_on_post
def lock_club_on_post(slug: str, **_arguments: Any) -> None:
    lock_in_order(Club.objects.filter(slug=slug))


@lock_on_post
def lock_club_and_tournaments_on_post(slug: str, **_arguments: Any) -> None:
    clubs = Club.objects.filter(slug=slug)
    lock_in_order(Tournament.objects.filter(held_by(list(clubs))), clubs)
