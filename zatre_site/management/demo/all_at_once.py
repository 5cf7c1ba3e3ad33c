"""A round robin whose games all began together. Some are over, and the others wait."""

from django.utils import timezone

from games.models import Game
from tournaments.actions import Plan, advance
from zatre_site.management.demo.cast import Cast
from zatre_site.management.demo.playing import SHORT_GAMES, long_ago, play, run_tournament


def create(cast: Cast) -> None:
    plan = Plan("Spring Round Robin", rounds=1, system="round_robin", all_at_once=True, options=SHORT_GAMES)
    tournament = run_tournament(cast.club, cast.players[:4], plan, cast.chance, rounds=0)
    advance(tournament.pk, timezone.now())
    with long_ago():
        for game in Game.objects.filter(tournament_table__round__tournament=tournament).order_by("-pk")[:2]:
            play(game, cast.chance)
        advance(tournament.pk, timezone.now())
