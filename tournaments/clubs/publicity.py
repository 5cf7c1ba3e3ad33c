"""A tournament's games are public exactly while the tournament is. Ratings and players' pages follow from that."""

from django.db import transaction
from django.db.models import QuerySet

from games.history.ratings.receivers import note_results, note_tables
from games.lib.locks import lock_in_order, update_in_order
from games.models import Game
from tournaments.clubs.rating import note_single_games
from tournaments.models import Club, Table, Tournament
from tournaments.visibility import held_by, public_clubs, public_tournaments


def lock_with_tournaments(club: Club) -> Club:
    """So that no round starts with the old setting while it changes. Returns the club as it is now."""
    lock_in_order(Tournament.objects.filter(held_by([club])), Club.objects.filter(pk=club.pk))
    return Club.objects.get(pk=club.pk)


def pass_on_to_results(club: Club) -> None:
    """For when the club may have become public or approved, or ceased to be. Needs `lock_with_tournaments`.

    A club that is not public also loses its join requests, whose authors can no longer see it.
    """
    club.join_requests.exclude(public_clubs("club__")).delete()
    pass_on_to_games(Tournament.objects.filter(held_by([club])))
    note_single_games(club.single_games.values_list("pk", flat=True))


@transaction.atomic
def pass_on_to_games(tournaments: QuerySet[Tournament]) -> None:
    """For when these may have become public, or ceased to be. Needs their locks."""
    games = Game.objects.filter(tournament_table__round__tournament__in=tournaments)
    lock_in_order(games)
    for_all = games.filter(public_tournaments("tournament_table__round__tournament__"))
    for changed, is_public in (
        (for_all.filter(is_public=False), True),
        (games.filter(is_public=True).exclude(pk__in=for_all.values("pk")), False),
    ):
        note_results(list(changed.filter(status=Game.Status.FINISHED).values_list("pk", flat=True)))
        update_in_order(changed, is_public=is_public)
    without_game = Table.objects.filter(round__tournament__in=tournaments, game=None).exclude(recorded_at=None)
    note_tables(list(without_game.values_list("pk", flat=True)))
