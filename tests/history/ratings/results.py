"""Short ways to a result, and to what the ratings make of it."""

from django.utils import timezone

from games import actions
from games.history.ratings.models import Rating
from games.history.ratings.updating import catch_up
from tests.playing import play, start_game


def decided(*players, places=None, at=None, **terms):
    """Unless places are given, the players finish in this order."""
    game = play(start_game(*players, **terms), len(players))
    by_player = dict(zip(players, places or range(1, len(players) + 1), strict=True))
    return actions.rule(game.pk, [by_player[seat.player] for seat in game.ordered_seats], at or timezone.now())


def rating_of(player, rules_name="card"):
    catch_up()
    return Rating.objects.filter(player=player, rules_name=rules_name).first() or Rating()
