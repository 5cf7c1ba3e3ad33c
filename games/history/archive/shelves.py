"""Puts a finished game on each shelf on which someone may look for it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, time
from hashlib import sha256
from itertools import permutations

from django.db import transaction
from django.db.models import Exists, OuterRef
from django_stubs_ext import StrOrPromise

from games import hooks
from games.engine.endings import Ending, Result, ending_of, result_of
from games.engine.length import SHORT, length_in
from games.engine.outcome import Event
from games.history.archive.models import Filing, ImportedGame, ImportedName, ImportFiling
from games.lib.text import one_line
from games.models import Game
from games.players.handles import handle_key
from games.players.models import Player

EVERYTHING = "all"
SHORT_GAMES = "short"


@dataclass(frozen=True)
class Scope:
    """A further way to search, such as by club."""

    name: str
    """Of its parameter in a link."""
    label: StrOrPromise
    find: Callable[[str], tuple[int, str]]
    """The id and the name of what was typed. Raises `Refused`."""
    id_of: Callable[[Game], int | tuple[int | None, ...] | None]
    """Several for a game that belongs to several, as to both clubs of a match."""
    is_bounded: bool
    """Whether its shelves stop growing. A search walks along such a one if it can."""
    find_as: Callable[[str, Player | None], tuple[int, str]] | None = None
    """In place of `find`, where some viewers may find more than a visitor."""

    def shelf(self, scope_id: int) -> str:
        return f"{self.name}:{scope_id}"

    def shelves_of(self, game: Game) -> list[str]:
        found = self.id_of(game)
        return [self.shelf(scope_id) for scope_id in (found if isinstance(found, tuple) else [found]) if scope_id]


def player_shelf(*keys: object) -> str:
    """One player's games, or with a second key those against that opponent. A key is an id or a `name_key`."""
    return ":".join(map(str, ("player", *keys)))


def uploader_shelf(player_id: int) -> str:
    return f"uploader:{player_id}"


def name_key(name: str) -> str:
    """For a player of an imported game. Of one length, however long the name."""
    return sha256(handle_key(one_line(name)).encode()).hexdigest()[:24]


def game_ending(game: Game, events: Sequence[Event] | None = None) -> Ending:
    return ending_of([seat.name for seat in game.ordered_seats], game.recorded_events() if events is None else events)


def seat_shelves(keys: Sequence[object], places: Sequence[int | None]) -> dict[str, str]:
    """Each player's and each pair's shelf, with the result for the one named first."""
    seats = range(len(keys))
    return {player_shelf(keys[seat]): result_of(places, seat) or "" for seat in seats} | {
        player_shelf(keys[one], keys[other]): result_against(places[one], places[other])
        for one, other in permutations(seats, 2)
    }


def result_against(own: int | None, other: int | None) -> str:
    """As head-to-head records count it, whoever won the game. None is for someone who did not play."""
    if own == other:
        return Result.DRAWN if own else ""
    return Result.WON if other is None or (own is not None and own < other) else Result.LOST


def file_game(game: Game, events: Sequence[Event] | None = None, *, is_new: bool = False) -> None:
    """Also when its places have changed. `is_new` says that it has never been filed. Needs the game's lock."""
    assert game.ended_at is not None
    scopes = [shelf for scope in hooks.archive_scopes for shelf in scope.shelves_of(game)]
    seats = seat_shelves([seat.player_id for seat in game.ordered_seats], [seat.place for seat in game.ordered_seats])
    facts = {"ended_at": game.ended_at, "rules": game.rules_name, "ending": game_ending(game, events)}
    shelves = dict.fromkeys([*_general_shelves(length_in(game.options)), *scopes], "") | seats
    if not is_new:
        Filing.objects.filter(game=game).delete()
    Filing.objects.bulk_create(
        [Filing(game_id=game.pk, shelf=key, result=result, **facts) for key, result in shelves.items()]
    )


def file_import(game: ImportedGame) -> None:
    seats = seat_shelves([name_key(name) for name in game.players], game.places)
    facts = {"ended_at": datetime.combine(game.played_on, time(), UTC), "rules": game.rules_name, "ending": game.ending}
    shelves = dict.fromkeys([*_general_shelves(length_in(game.written)), uploader_shelf(game.uploader_id)], "") | seats
    ImportFiling.objects.bulk_create(
        ImportFiling(game=game, shelf=key, result=result, **facts) for key, result in shelves.items()
    )
    ImportedName.objects.filter(game=game).delete()
    ImportedName.objects.bulk_create(ImportedName(game=game, name=name, key=handle_key(name)) for name in game.players)


def _general_shelves(length: str) -> list[str]:
    return [EVERYTHING, SHORT_GAMES] if length == SHORT else [EVERYTHING]


@transaction.atomic
def file_missing() -> None:
    is_filed = Exists(Filing.objects.filter(game=OuterRef("pk")))
    games = Game.objects.filter(~is_filed, status=Game.Status.FINISHED).prefetch_related("seats__player", "events")
    for game in games.iterator(chunk_size=200):
        file_game(game)
