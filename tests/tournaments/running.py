"""Short ways to get a tournament to where a test needs it."""

from django.utils import timezone

from games import actions as game_actions
from games.models import Game
from games.players.accounts import add_player
from tests.playing import play
from tournaments import actions, scores
from tournaments.clubs.actions import found_club
from tournaments.scores import ledger


def field_of(count):
    return [add_player(f"P{number}", f"p{number}@example.org") for number in range(1, count + 1)]


def opened(organiser, players=(), **plan):
    plan = actions.Plan(**{"name": "Spring Open", "rounds": 3} | plan)
    tournament = actions.open_tournament(found_club(organiser, "Zatre Friends"), organiser, plan)
    for player in players:
        actions.enter(tournament.pk, player)
    return tournament


def started(organiser, players, **plan):
    tournament = opened(organiser, players, **plan)
    actions.start(tournament.pk, organiser)
    return advanced(tournament)


def advanced(tournament, now=None):
    actions.advance_due(now or timezone.now())
    return ledger.find_tournament(tournament.pk)


def running_games(tournament):
    games = Game.objects.filter(tournament_table__round__tournament=tournament, status="playing")
    return list(games.order_by("tournament_table__number"))


def end_round(tournament, move_count=0):
    """At each table, after `move_count` moves, everyone resigns but the player in the first seat."""
    for game in running_games(tournament):
        play(game, move_count)
        for seat in game.ordered_seats[1:]:
            game_actions.resign(game.pk, seat.player)
    return advanced(tournament)


def points(tournament):
    return {standing.entrant.name: standing.points for standing in stored_standings(tournament)}


def stored_standings(tournament):
    return [line.standing for line in scores.lines(tournament, scores.ranks(tournament))]


def compute_standings(tournament):
    """Return the standings computed from the sittings, without the stored scores."""
    return ledger.standings_of(tournament, ledger.entrants(tournament, ledger.rounds_on_show(tournament)))


def acts(tournament):
    return list(tournament.log.values_list("act", flat=True))
