"""Keeps ratings up with the games, in steps that are short because SQLite makes every move wait for them.

Each step is one transaction that holds the ladders' lock. So workers take turns, and a crash loses only that step.
"""

from dataclasses import dataclass
from itertools import batched, chain

from django.db import transaction

from games.engine.rule_sets import NAMES
from games.history.ratings.counting import count_again
from games.history.ratings.ladder import go_back, publish, rate_next
from games.history.ratings.models import Appearance, Change, Ladder, Rating, Result, Rivalry
from games.hooks import rating_sources
from games.models import Game

ROWS_A_STEP = 200


@dataclass(frozen=True)
class Step:
    """How many games it counted, and how many it rated."""

    counted: int
    rated: int


def is_due() -> bool:
    waiting = (Change.objects.all(), Ladder.objects.exclude(redo_from=None), Rating.objects.filter(is_stale=True))
    return any(rows.exists() for rows in waiting)


def catch_up() -> None:
    while is_due():
        take_step()


@transaction.atomic
def take_step() -> Step:
    ladders = _lock()
    changes = list(Change.objects.order_by("pk")[:ROWS_A_STEP])
    game_ids = {change.game_id for change in changes if change.game_id}
    for result in count_again(game_ids, {change.table_id for change in changes if change.table_id}):
        go_back(ladders[result.rules_name], result.ended_at, result.game_id, result.table_id)
    Change.objects.filter(pk__in=[change.pk for change in changes]).delete()
    rated = 0
    # More changes may send the ladders further back, and nobody is shown a rating from halfway through the past.
    if len(changes) < ROWS_A_STEP:
        rated = sum(rate_next(ladder) for ladder in ladders.values())
        settled = [name for name, ladder in ladders.items() if ladder.redo_from is None]
        publish(list(Rating.objects.filter(is_stale=True, rules_name__in=settled)[:ROWS_A_STEP]))
    Ladder.objects.bulk_update(ladders.values(), ["redo_from", "redo_from_game", "redo_from_table"])
    return Step(len(changes), rated)


@transaction.atomic
def start_afresh() -> int:
    """Forgets all that was counted, and returns how many games there are to count. The ratings on show stay."""
    _lock()
    for model in (Change, Result, Rivalry, Appearance):
        model.objects.all().delete()
    Rating.objects.update(games=0, won=0, drawn=0, lost=0, lost_on_time=0, is_stale=True)
    finished = list(Game.objects.filter(status=Game.Status.FINISHED).values_list("pk", flat=True))
    tables = [pk for source in rating_sources for pk in source.table_ids()]
    changes = chain((Change(game_id=pk) for pk in finished), (Change(table_id=pk) for pk in tables))
    for batch in batched(changes, 10_000, strict=False):
        Change.objects.bulk_create(batch)
    return len(finished) + len(tables)


def _lock() -> dict[str, Ladder]:
    Ladder.objects.bulk_create([Ladder(name) for name in NAMES], ignore_conflicts=True)
    return {ladder.pk: ladder for ladder in Ladder.objects.select_for_update().order_by("pk")}
