"""A weekly solo duplicate: one that has ended, with its first positions to look at, and the next, which is open."""

from django.utils import timezone

from games import actions as game_actions
from games.models import Game
from tournaments import actions
from tournaments.actions import Plan
from zatre_site.management.demo.cast import Cast
from zatre_site.management.demo.playing import long_ago, play, run_tournament

MOVES = 6


def create(cast: Cast) -> None:
    organiser = cast.players[0]
    with long_ago():
        plan = Plan("Weekly Solo", rounds=1, system="solo", days_per_round=7)
        first = run_tournament(cast.club, cast.players[:4], plan, cast.chance, rounds=0)
        actions.advance(first.pk, timezone.now())
        for game in Game.objects.filter(tournament_table__round__tournament=first):
            play(game, cast.chance, MOVES)
            game_actions.close_solo(game.pk, timezone.now())
        actions.close_entries(first.pk, organiser, "Everyone has played.")
        actions.advance(first.pk, timezone.now())
        second = actions.open_tournament(cast.club, organiser, Plan("Weekly Solo #2", 1, system="solo", repeats="week"))
        actions.enter(second.pk, cast.players[1])
        actions.start(second.pk, organiser)
        actions.advance(second.pk, timezone.now())
