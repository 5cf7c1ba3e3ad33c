"""Rates a rule set's results in the order in which they came, under the lock of `updating`.

Of those from one moment, games go first and then tables without a game, each by their id.
"""

from collections.abc import Collection
from datetime import datetime
from itertools import groupby

from django.db.models import OuterRef, Q, QuerySet, Subquery

from games.history.ratings.models import Ladder, Rating, Result
from games.history.ratings.skill import Skill, rate, shown

RESULTS_A_STEP = 600
"""More than any game has seats."""


def go_back(ladder: Ladder, ended_at: datetime, game_id: int | None, table_id: int = 0) -> None:
    """That game or table and all later ones are to be rated again."""
    start = (ended_at, table_id, game_id or 0)
    if ladder.redo_from is None or start < (ladder.redo_from, ladder.redo_from_table, ladder.redo_from_game):
        ladder.redo_from, ladder.redo_from_table, ladder.redo_from_game = start


def rate_next(ladder: Ladder) -> int:
    """Rates the next few games, and moves the ladder past them. Returns how many they were."""
    if ladder.redo_from is None:
        return 0
    at, table_id, rated = ladder.redo_from, ladder.redo_from_table, _rated().filter(rules_name=ladder.rules_name)
    wins_the_tie = Q(table_id__lt=table_id) | Q(table_id=table_id, game__lt=ladder.redo_from_game)
    ahead = rated.filter(ended_at__gte=at).exclude(wins_the_tie, ended_at=at)
    behind = rated.filter(Q(ended_at__lt=at) | wins_the_tie, ended_at__lte=at)
    results = list(ahead.order_by("ended_at", "table_id", "game_id")[:RESULTS_A_STEP])
    # In a fixed order, so that sums of floats come out the same each time.
    games = [sorted(seats, key=lambda row: row.player_id) for _, seats in groupby(results, lambda row: row.source)]
    ladder.redo_from = None
    if len(results) == RESULTS_A_STEP:
        cut_off = games.pop()[0]
        go_back(ladder, cut_off.ended_at, cut_off.game_id, cut_off.table_id)

    ratings = Rating.objects.filter(rules_name=ladder.rules_name, player__in={row.player_id for row in results})
    skills = {result.player_id: result.skill for result in _latest(behind, ratings)}
    changed = []
    for seats in games:
        after = rate([skills.get(row.player_id, Skill()) for row in seats], [row.place for row in seats])
        for row, skill in zip(seats, after, strict=True):
            skills[row.player_id] = skill
            if row.skill != skill:
                row.mean, row.deviation, row.rated_games = skill.mean, skill.deviation, skill.games
                changed.append(row)
    columns = ["mean", "deviation", "rated_games"]
    Result.objects.bulk_create(changed, update_conflicts=True, unique_fields=["id"], update_fields=columns)
    ratings.filter(player__in={row.player_id for row in changed}).update(is_stale=True)
    return len(games)


def publish(ratings: Collection[Rating]) -> None:
    """Puts on show what each of these stands at after its player's last game."""
    latest = _latest(_rated(), Rating.objects.filter(pk__in=[rating.pk for rating in ratings]))
    skills = {(result.player_id, result.rules_name): result.skill for result in latest}
    for rating in ratings:
        skill = skills.get((rating.player_id, rating.rules_name))
        rating.value, rating.rated_games = (shown(skill.mean), skill.games) if skill else (0, 0)
        rating.is_stale = False
    columns = ["value", "rated_games", "is_stale"]
    Rating.objects.bulk_create(ratings, update_conflicts=True, unique_fields=["id"], update_fields=columns)


def _rated() -> QuerySet[Result]:
    # `is_rated=True` is written as the bare column, for which SQLite does not search an index.
    return Result.objects.filter(is_rated__in=[True])


def _latest(results: QuerySet[Result], ratings: QuerySet[Rating]) -> QuerySet[Result]:
    """For each rating, the last of these results."""
    own = results.filter(player=OuterRef("player"), rules_name=OuterRef("rules_name"))
    last = Subquery(own.order_by("-ended_at", "-table_id", "-game_id").values("pk")[:1])
    return Result.objects.filter(pk__in=ratings.annotate(last=last).values("last"))
