"""Short ways to get a game to where a test needs it."""

from django.db import transaction
from django.utils import timezone

from games import actions
from games.engine.notation import write_move
from games.models import Game


def fresh(game):
    return Game.objects.get(pk=game.pk)


def start_game(host, *opponents, **terms):
    game = actions.challenge(host, [player.username for player in opponents], actions.Terms(**terms))
    for player in opponents:
        game = actions.accept(game.pk, player)
    return game


@transaction.atomic
def start_table_game(players, table_terms):
    (game,) = actions.set_tables([(players, table_terms)], friends={})
    actions.start_play(game, timezone.now())
    return game


def a_legal_move(game):
    position = fresh(game).position
    return write_move(next(position.rules.legal_moves(position.grid, position.hands[position.to_move])))


def play(game, moves=1, **options):
    for _ in range(moves):
        game = fresh(game)
        player = None if game.mover.is_automatic else game.mover.player
        game = actions.play_move(game.pk, player, game.turn, a_legal_move(game), **options)
    return game


def play_out(game):
    while game.status == "playing":
        game = play(game)
    return game
