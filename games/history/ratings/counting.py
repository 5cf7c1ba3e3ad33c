"""What counts, and for what. Turns finishes into results and tallies, under the lock of `updating`."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator
from itertools import permutations
from typing import Any

from django.db.models import Max, Min, Prefetch

from games.engine.outcome import absentees, leavers
from games.history.ratings.finishes import Finish, finish_of
from games.history.ratings.models import Appearance, Rating, Result, Rivalry
from games.hooks import rating_sources
from games.models import Game, Move, Seat

EVERYONE = 0

_Counts = defaultdict[tuple[int, Any], Counter[str]]
"""What to add to the columns of a player's row for a rule set, or for an opponent."""


def count_again(game_ids: Collection[int], table_ids: Collection[int] = ()) -> list[Result]:
    """Brings the rows about these games and tables up to date. Returns the rated results that came or went."""
    seats = Seat.objects.select_related("player").only("game", "number", "place", "player__kind")
    finished = Game.objects.filter(pk__in=game_ids).defer("deal", "snapshot", "options", "occasion")
    games = [game for game in finished.prefetch_related(Prefetch("seats", seats), "events") if game.ended_at]
    Appearance.objects.filter(game__in=game_ids).delete()
    Appearance.objects.bulk_create(row for game in games for row in _appearances(game))

    finishes = [finish_of(game) for game in _contested([game for game in games if _is_for_all(game)])]
    finishes += [finish for source in rating_sources for finish in source.finishes(table_ids)]
    new = [row for finish in finishes for row in _results(finish)]
    # The index of tables' results is partial, and is used only by a query that repeats its condition.
    old = [*Result.objects.filter(game__in=game_ids), *Result.objects.filter(table_id__in=table_ids, table_id__gt=0)]
    Result.objects.filter(pk__in=[result.pk for result in old]).delete()
    Result.objects.bulk_create(new)
    own: _Counts = defaultdict(Counter)
    mutual: _Counts = defaultdict(Counter)
    _count(old, -1, own, mutual)
    _count(new, 1, own, mutual)
    _add(Rating, "rules_name", own, is_stale=True)
    _add(Rivalry, "opponent_id", mutual)
    return [result for result in old + new if result.is_rated]


def _is_for_all(game: Game) -> bool:
    return game.is_public and game.is_revealed


def _contested(games: list[Game]) -> list[Game]:
    """Return the games in which each seat has moved, apart from absentees, who get no result.

    A bot's moves for a player who left do not count as that player's.
    """
    moves = Move.objects.filter(game__in=[game.pk for game in games])
    spans = moves.order_by().values_list("game", "seat").annotate(Min("turn"), Max("turn"))
    turns = {(game_id, seat): span for game_id, seat, *span in spans}

    def is_contested(game: Game) -> bool:
        events = game.recorded_events()
        movers = {
            seat.number
            for seat in game.ordered_seats
            for turn in turns.get((game.pk, seat.number), ())
            if seat.number not in leavers([event for event in events if event.before_move <= turn])
        }
        return len(movers | absentees(events)) == len(game.ordered_seats)

    return [game for game in games if is_contested(game)]


def _appearances(game: Game) -> Iterator[Appearance]:
    assert game.ended_at is not None
    players = [seat.player_id for seat in game.ordered_seats if seat.player_id]
    for player in players:
        for viewer in [EVERYONE] if _is_for_all(game) else players:
            yield Appearance(game_id=game.pk, player_id=player, viewer_id=viewer, ended_at=game.ended_at)


def _results(finish: Finish) -> Iterator[Result]:
    if len(finish.placings) < 2:
        return
    is_rated = finish.is_fair and sum(not placing.player.is_bot for placing in finish.placings) > 1
    for placing in finish.placings:
        yield Result(
            game_id=finish.game_id,
            table_id=finish.table_id,
            player_id=placing.player.pk,
            rules_name=finish.rules_name,
            ended_at=finish.ended_at,
            place=placing.place,
            ran_out_of_time=placing.ran_out_of_time,
            is_rated=is_rated and not placing.player.is_bot,
        )


def _count(results: Iterable[Result], sign: int, own: _Counts, mutual: _Counts) -> None:
    games = defaultdict(list)
    for result in results:
        games[result.source].append(result)
    for seats in games.values():
        for result in seats:
            verdict = _verdict(result.place, min(other.place for other in seats if other is not result))
            on_time = sign if result.ran_out_of_time and verdict == "lost" else 0
            own[result.player_id, result.rules_name].update({"games": sign, verdict: sign, "lost_on_time": on_time})
        for one, other in permutations(seats, 2):
            mutual[one.player_id, other.player_id].update({"games": sign, _verdict(one.place, other.place): sign})


def _verdict(place: int, other_place: int) -> str:
    return "won" if place < other_place else "drawn" if place == other_place else "lost"


def _add(model: Any, column: str, counts: _Counts, **also: bool) -> None:
    """Adds to the rows that `counts` names by player and `column`, and makes those that are missing."""
    if not counts:
        return
    near = model.objects.filter(
        player__in={player for player, _other in counts}, **{f"{column}__in": {other for _player, other in counts}}
    )
    columns = sorted({name for count in counts.values() for name in count})
    known = {(player, other): rest for player, other, *rest in near.values_list("player", column, *columns)}
    rows = []
    for (player, other), count in counts.items():
        before = known.get((player, other), [0] * len(columns))
        sums = {name: number + count[name] for name, number in zip(columns, before, strict=True)}
        rows.append(model(player_id=player, **{column: other}, **sums, **also))
    model.objects.bulk_create(
        rows, update_conflicts=True, unique_fields=["player", column], update_fields=[*columns, *also]
    )
