"""Starting a round of 1,000 players against one of 100, pairing aside, on PostgreSQL, while another game is played."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from statistics import median

from django.db import connection, transaction
from django.utils import timezone

from benchmarks.figures import Figure, seconds_of
from benchmarks.postgres import add_players, postgres
from games import actions as game_actions
from games.engine.notation import write_move
from games.models import Game
from games.players.models import Player
from tournaments import actions
from tournaments.actions import seating
from tournaments.actions.locking import lock
from tournaments.clubs.actions import found_club
from tournaments.models import Entry
from tournaments.pairing import Pairing

SIZES = (100, 1000)
REPEATS = 3


def run() -> Iterator[Figure]:
    with postgres():
        players = add_players(max(SIZES))
        times = [[_start_round(players[:size]) for size in SIZES] for _ in range(REPEATS)]
        small, large = (median(column) for column in zip(*times, strict=True))
        yield Figure("1,000 players against 100", large / small, at_most=12, detail=f"{small:.2f} s and {large:.2f} s")

        with ThreadPoolExecutor(1) as beside:
            starting = beside.submit(_start_round, players)
            moves = []
            for seconds in _moves(*players[:2]):
                moves.append(seconds)
                if starting.done():
                    break
            beside.submit(lambda: connection.close())
        detail = f"{len(moves)} moves, the slowest {max(moves):.2f} s, by two of its own players"
        yield Figure(
            "The slowest move meanwhile, against the start", max(moves) / starting.result(), at_most=0.25, detail=detail
        )


def _start_round(players: list[Player]) -> float:
    club = found_club(players[0], "Club")
    tournament = actions.open_tournament(club, players[0], actions.Plan("Open", rounds=3))
    Entry.objects.bulk_create(Entry(tournament=tournament, player=player) for player in players)
    actions.start(tournament.pk, players[0])
    pairing = Pairing(tuple((number, number + 1) for number in range(1, len(players), 2)), (), ())

    @transaction.atomic
    def seat() -> None:
        seating.seat(lock(tournament.pk), tournament.rounds.get(number=1), pairing, {}, timezone.now())

    return seconds_of(seat)


def _moves(host: Player, guest: Player) -> Iterator[float]:
    while True:
        game = game_actions.accept(game_actions.challenge(host, [guest.username], game_actions.Terms()).pk, guest)
        while game.mover:
            move = write_move(next(game.position.view(game.mover.number).legal_moves()))
            yield seconds_of(partial(game_actions.play_move, game.pk, game.mover.player, game.turn, move))
            game = Game.objects.get(pk=game.pk)
