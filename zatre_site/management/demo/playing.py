"""How the parts of the demo get their games played."""

from collections.abc import Iterator
from contextlib import contextmanager
from random import Random

from django.utils import timezone

from games import actions
from games.bots import simple
from games.engine.length import LENGTH, SHORT
from games.engine.notation import write_move
from games.models import Game
from games.outbox.models import Mail
from games.players.models import Player
from tournaments import actions as tournament_actions
from tournaments.actions import Plan
from tournaments.models import Club, Tournament

SHORT_GAMES = {LENGTH.name: SHORT}


@contextmanager
def long_ago() -> Iterator[None]:
    """Drops the mail of what happens inside: the mailbox should hold what waits, not the post of games long over."""
    last_mail = Mail.objects.order_by("pk").values_list("pk", flat=True).last() or 0
    yield
    Mail.objects.filter(pk__gt=last_mail).delete()


def start(host: Player, *opponents: Player, rules: str = actions.Terms.rules, length: str = LENGTH.default) -> Game:
    terms = actions.Terms(rules, options={LENGTH.name: length})
    game = actions.challenge(host, [player.username for player in opponents], terms)
    for player in opponents:
        game = actions.accept(game.pk, player)
    return game


def play(game: Game, chance: Random, moves: int = 1000) -> None:
    while game.mover and game.turn <= moves:
        move = write_move(simple.easy(game.position.view(game.mover.number), chance))
        game = actions.play_move(game.pk, None if game.mover.is_automatic else game.mover.player, game.turn, move)


def run_tournament(club: Club, players: list[Player], plan: Plan, chance: Random, rounds: int) -> Tournament:
    """The first player organises. Plays so many rounds. If that is not all of them, the next is left to be paired."""
    tournament = tournament_actions.open_tournament(club, players[0], plan)
    for player in players:
        tournament_actions.enter(tournament.pk, player)
    tournament_actions.start(tournament.pk, players[0])
    for _ in range(rounds):
        tournament_actions.advance(tournament.pk, timezone.now())
        for game in Game.objects.filter(tournament_table__round__tournament=tournament, status=Game.Status.PLAYING):
            play(game, chance)
    if rounds == plan.rounds:
        tournament_actions.advance(tournament.pk, timezone.now())
    return tournament
