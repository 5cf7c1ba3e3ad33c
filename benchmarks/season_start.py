"""Starting a league's second season with 1,000 players against 100, up to its last game and mail row, on PostgreSQL."""

from collections.abc import Iterator
from statistics import median

from django.db import connection
from django.utils import timezone

from benchmarks.figures import Figure, seconds_of
from benchmarks.postgres import add_players, postgres
from games.models import Game
from games.players.models import Player
from tournaments import actions
from tournaments.clubs.actions import found_club
from tournaments.leagues import organising, seasons, tables
from tournaments.leagues.models import Member
from tournaments.leagues.plan import LeaguePlan
from tournaments.models import Entry, Membership, Tournament

SIZES = (100, 100, 1000, 100)
"""The first only warms up. The large one lasts long enough to need no repeat."""


def run() -> Iterator[Figure]:
    with postgres():
        players = add_players(max(SIZES))
        _, before, (large, large_games), after = (_start_season(players[:size]) for size in SIZES)
        small = median([before[0], after[0]])
        detail = f"{small:.1f} s for {before[1]} games, and {large:.1f} s for {large_games}"
        yield Figure("1,000 players against 100", large / small, at_most=12, detail=detail)


def _start_season(players: list[Player]) -> tuple[float, int]:
    """Returns the seconds and the number of games. The first season is only ranked, and has no games."""
    club = found_club(players[0], "Club")
    league = organising.open_league(club, players[0], LeaguePlan("League", options={"length": "short"}))
    Membership.objects.bulk_create(Membership(club=club, player=each, role="member") for each in players[1:])
    Member.objects.bulk_create(Member(league=league, player=player) for player in players)
    organising.start(league.pk, players[0])
    first = tables.tournaments_of(league, 1)
    Entry.objects.filter(tournament__in=first).update(rank=1)
    first.update(status=Tournament.Status.FINISHED, due_at=None, ended_at=timezone.now())
    seasons.advance_due(timezone.now())
    with connection.cursor() as cursor:
        cursor.execute("ANALYZE")

    def start() -> None:
        now = timezone.now() + league.break_length
        seasons.advance_due(now)
        actions.advance_due(now)

    seconds = seconds_of(start)
    return seconds, Game.objects.filter(
        tournament_table__round__tournament__in=tables.tournaments_of(league, 2)
    ).count()
