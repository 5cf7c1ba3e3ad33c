"""A game against whoever wants one."""

from datetime import timedelta

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from games.actions.challenges import accept, challenge
from games.actions.locking import lock_player
from games.actions.terms import Terms
from games.lib.locks import lock_in_order
from games.models import Game, Seat
from games.players.models import Player
from games.visibility import visible_games

SHORTEST_ALLOWANCE = timedelta(hours=24)
"""Whoever takes a seat unseen must not get a clock that runs out overnight."""
MOST_CONSIDERED = 20


def seats_on_offer(player: Player) -> QuerySet[Game]:
    """The games in which the player could be seated, those that have waited longest first."""
    others = _with_open_seat(player).exclude(seats__player=player)
    return others.filter(allowance__gte=SHORTEST_ALLOWANCE, host__is_active=True)[:MOST_CONSIDERED]


@transaction.atomic
def take_or_post_seat(player: Player, terms: Terms) -> Game:
    """Takes a seat with the options that `terms` names, if it can in their rule set, or posts one on those terms.

    Asking twice posts no second one.
    """
    lock_player(player)
    lock_in_order(seats_on_offer(player))
    if offers := _with_options(seats_on_offer(player), terms):
        return accept(min(offers, key=lambda game: game.rules_name != terms.rules).pk, player)
    posted = _with_options(_with_open_seat(player).filter(host=player), terms)
    return posted[0] if posted else challenge(player, [], terms, open_seats=1)


def _with_options(games: QuerySet[Game], terms: Terms) -> list[Game]:
    return [game for game in games if terms.options.items() <= game.rules.options().items()]


def _with_open_seat(viewer: Player) -> QuerySet[Game]:
    has_open_seat = Exists(Seat.objects.filter(game=OuterRef("pk"), player=None))
    waiting = visible_games(viewer).filter(status=Game.Status.WAITING, expires_at__gt=timezone.now())
    return waiting.filter(has_open_seat).order_by("pk")
