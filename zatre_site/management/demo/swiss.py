"""A duplicate tournament that is over, and a Swiss in its second round."""

from django.utils import timezone

from tournaments.actions import Plan, advance
from zatre_site.management.demo.cast import Cast
from zatre_site.management.demo.playing import SHORT_GAMES, long_ago, run_tournament


def create(cast: Cast) -> None:
    autumn = Plan("Autumn Duplicate", rounds=2, is_duplicate=True, options=SHORT_GAMES)
    winter = Plan("Winter Swiss", rounds=3, options=SHORT_GAMES)
    with long_ago():
        run_tournament(cast.club, cast.players, autumn, cast.chance, rounds=2)
        running = run_tournament(cast.club, cast.players, winter, cast.chance, rounds=1)
    advance(running.pk, timezone.now())
