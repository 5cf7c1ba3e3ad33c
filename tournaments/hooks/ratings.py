"""The results that have no game, as the ratings read them. A table with a game counts through that game.

Anyone can found a club and type results, so they count only for a club that staff have approved.
"""

from collections.abc import Collection, Iterable, Iterator
from datetime import UTC, datetime, time

from django.db.models import Prefetch, Q

from games.history.ratings.finishes import Finish, Placing, TableSource
from tournaments.clubs.rating import SINGLE_GAMES_FROM
from tournaments.entrants import Outcome
from tournaments.models import Round, SingleGame, Sitting, Table
from tournaments.visibility import public_clubs, public_tournaments

_HAS_RESULT = Q(game=None, recorded_at__isnull=False)
_IS_NO_SECRET = Q(round__tournament__is_duplicate=False) | Q(round__state=Round.State.ENDED)
"""A duplicate round's results are secret until it has ended."""
_IS_APPROVED = Q(round__tournament__club__is_approved=True) & (
    Q(round__tournament__guest_club=None) | Q(round__tournament__guest_club__is_approved=True)
)
_COUNTS = _IS_APPROVED & public_tournaments("round__tournament__") & _IS_NO_SECRET


def _table_ids() -> Iterable[int]:
    return Table.objects.filter(_HAS_RESULT).values_list("pk", flat=True)


def _finishes(table_ids: Collection[int]) -> Iterator[Finish]:
    played = Sitting.objects.filter(outcome=Outcome.PLAYED).select_related("entry__player")
    tables = Table.objects.filter(_HAS_RESULT, _COUNTS, pk__in=table_ids).select_related("round__tournament")
    for table in tables.prefetch_related(Prefetch("sittings", played)):
        assert table.recorded_at is not None
        placings = [Placing(each.entry.player, each.place) for each in table.sittings.all() if each.place]
        yield Finish(table.round.tournament.rules_name, table.recorded_at, placings, table_id=table.pk)


def _single_game_numbers() -> Iterable[int]:
    return [SINGLE_GAMES_FROM + pk for pk in SingleGame.objects.values_list("pk", flat=True)]


def _single_finishes(numbers: Collection[int]) -> Iterator[Finish]:
    ids = [number - SINGLE_GAMES_FROM for number in numbers if number > SINGLE_GAMES_FROM]
    games = SingleGame.objects.filter(public_clubs("club__"), club__is_approved=True, pk__in=ids)
    for game in games.prefetch_related("seats__player"):
        # One that is entered weeks later is rated in its place.
        ended_at = min(game.recorded_at, datetime.combine(game.played_on, time.max, UTC))
        placings = [Placing(seat.player, seat.place) for seat in game.seats.all()]
        yield Finish(game.rules_name, ended_at, placings, table_id=SINGLE_GAMES_FROM + game.pk)


TABLES_WITHOUT_GAME = TableSource(_table_ids, _finishes)
SINGLE_GAMES = TableSource(_single_game_numbers, _single_finishes)
