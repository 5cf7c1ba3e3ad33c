"""A league in its second season, which the newcomer is invited to join."""

from django.utils import timezone

from games import actions
from games.models import Game
from tournaments.actions import advance_due
from tournaments.leagues import joining, notices, organising, seasons
from tournaments.leagues.plan import LeaguePlan
from zatre_site.management.demo.cast import Cast
from zatre_site.management.demo.playing import SHORT_GAMES, long_ago, play


def create(cast: Cast) -> None:
    ada, *others = cast.players
    plan = LeaguePlan("Club League", options=SHORT_GAMES, division_size=3, break_days=0)
    with long_ago():
        league = organising.open_league(cast.club, ada, plan)
        for player in others:
            joining.join(league.pk, player)
        organising.start(league.pk, ada)
        advance_due(timezone.now())
        for game in Game.objects.filter(tournament_table__round__tournament__division__league=league):
            play(game, cast.chance, moves=4)
            actions.resign(game.pk, cast.chance.choice(game.people))
        for step in (advance_due, seasons.advance_due, advance_due):
            step(timezone.now())
    notices.send(notices.opened, league, [ada])
