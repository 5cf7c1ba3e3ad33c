"""Short ways to get a solo tournament to where a test needs it."""

from datetime import timedelta

from games import actions as game_actions
from games.engine.notation import write_move
from games.engine.top import top_move
from games.jobs.sweep import sweep_all
from games.models import Game
from tests.playing import fresh
from tests.tournaments import running
from tournaments.scores import ledger

DAY = timedelta(days=1)
SOLO = {"system": "solo", "rounds": 1, "days_per_round": 30}


def solo(organiser, players, **plan):
    return running.started(organiser, players, **SOLO | plan)


def games_of(tournament, player):
    games = Game.objects.filter(tournament_table__round__tournament=tournament, seats__player=player)
    return list(games.order_by("tournament_table__round__number"))


def best_move(game):
    position = fresh(game).position
    return write_move(top_move(position.rules, position.grid, position.hands[0]))


def play_best(game, moves):
    for _ in range(moves):
        game = fresh(game)
        game = game_actions.play_move(game.pk, game.mover.player, game.turn, best_move(game))
    return game


def swept(tournament, at=None):
    sweep_all(at)
    return ledger.find_tournament(tournament.pk)


def past_its_last_day(tournament):
    return swept(tournament, tournament.last_moment + timedelta(seconds=1))
