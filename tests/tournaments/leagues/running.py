"""Short ways to get a league to where a test needs it."""

from datetime import timedelta

from django.utils import timezone

from games import actions as game_actions
from games.models import Game
from tests.mailing import answer, collect
from tournaments import actions
from tournaments.clubs.actions import found_club
from tournaments.leagues import joining, organising, seasons, tables
from tournaments.leagues.plan import LeaguePlan

SMALL = {"name": "Club League", "options": {"length": "short"}, "division_size": 2}


def opened(organiser, players=(), club=None, **plan):
    club = club or found_club(organiser, "Zatre Friends")
    league = organising.open_league(club, organiser, LeaguePlan(**SMALL | plan))
    for player in players:
        joining.join(league.pk, player)
    return league


def started(organiser, players, **plan):
    league = opened(organiser, players, **plan)
    organising.start(league.pk, organiser)
    return advanced(league)


def advanced(league, days=0):
    now = timezone.now() + timedelta(days=days)
    for step in (actions.advance_due, seasons.advance_due, actions.advance_due):
        step(now)
    league.refresh_from_db()
    return league


def running_games(league):
    in_league = Game.objects.filter(tournament_table__round__tournament__division__league=league)
    return list(in_league.filter(status="playing").order_by("pk"))


def play_out(league):
    """In each game, the player with the later account resigns."""
    for game in running_games(league):
        game_actions.resign(game.pk, max(game.people, key=lambda player: player.pk))
    return advanced(league)


def divisions(league):
    """Of the latest season, each as its players' names in one string."""
    tournaments = [division.tournament for division in tables.divisions_of(league, league.season)]
    return [" ".join(sorted(each.entries.values_list("player__username", flat=True))) for each in tournaments]


def tournament_of(league, level=1):
    return tables.divisions_of(league, league.season).get(level=level).tournament


def acts(league):
    return list(league.log.values_list("act", flat=True))


def mails_of_a_league(club, organiser, other, typed):
    """One of each kind, with `typed` wherever a person can type."""
    league = opened(organiser, name=typed, club=club)
    mails = collect()
    for player in (organiser, other):
        joining.join(league.pk, player)
    organising.start(league.pk, organiser)
    organising.announce(advanced(league).pk, organiser, typed)
    mails += collect()
    play_out(league)
    mails += collect()
    return league, mails + answer(mails[-1], "standings")
