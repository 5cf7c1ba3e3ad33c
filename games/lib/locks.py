"""The one order in which a transaction takes row locks, so that no two can wait for each other."""

from functools import reduce
from operator import or_
from typing import Any

from django.db import transaction
from django.db.models import Q, QuerySet

ORDER = (
    "leagues.League",
    "matches.Match",
    "tournaments.Tournament",
    "tournaments.Club",
    "players.Player",
    "games.Game",
    "ratings.Ladder",
    "outages.Pulse",
)
"""Rows of one kind go by their primary key. An UPDATE or a DELETE takes a lock too."""

Rows = QuerySet[Any]


def lock_in_order(*wanted: Rows) -> None:
    """For the start of a transaction whose steps would come to these rows in another order. They may lock them again.

    Each query runs once the kinds before its own are locked, so it may depend on what those locks protect.
    """
    for model in sorted({rows.model for rows in wanted}, key=lambda model: ORDER.index(model._meta.label)):
        is_wanted = reduce(or_, (Q(pk__in=rows.values("pk")) for rows in wanted if rows.model is model))
        locked = model._base_manager.filter(is_wanted).order_by("pk").select_for_update(no_key=True)
        list(locked.values_list("pk"))


@transaction.atomic
def update_in_order(rows: Rows, **values: object) -> int:
    """A plain UPDATE of several rows locks them in whatever order the database finds them."""
    if rows.model._meta.label in ORDER:
        lock_in_order(rows)
    return rows.update(**values)
