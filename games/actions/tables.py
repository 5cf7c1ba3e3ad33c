"""Games that begin without a challenge, because a tournament has seated their players."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db import transaction

from games.actions import flow
from games.actions.locking import lock_for, seat_in_play
from games.actions.terms import Terms
from games.engine.top import SOLO
from games.models import Game, Seat
from games.players.models import Player


@dataclass(frozen=True)
class TableTerms:
    """A table of one is a solo. It has no clock, and runs until its last move, `closes_at` or `close_solo`."""

    terms: Terms
    occasion: Mapping[str, object]
    """What pages and mails say that the game is part of."""
    first_move_within: timedelta | None = None
    reserve: timedelta | None = None
    shared_seed: str | None = None
    """For a deal that other tables play too. The game is sealed until `reveal`."""
    extra_move: timedelta | None = None
    """The least time for a move beyond a seat's usual number."""
    closes_at: datetime | None = None
    """When a solo ends where it stands."""


def set_tables(tables: Sequence[tuple[Sequence[Player], TableTerms]], friends: Mapping[int, Player]) -> list[Game]:
    """Create the games and seats. `start_play` has to follow for each, after any mail that precedes the first turn's.

    `friends` is keyed by the id of the player whose moves they type in.
    """
    games = Game.objects.bulk_create([_new_game(len(players), table) for players, table in tables], batch_size=200)
    for game, (players, table) in zip(games, tables, strict=True):
        clock = {"bank": game.bank, "reserve": table.reserve, "first_move_within": table.first_move_within}
        if game.is_solo:
            clock = {}
        game.ordered_seats = [
            Seat(game=game, number=number, player=player, has_accepted=True, has_shown=game.is_solo, **clock)
            for number, player in enumerate(players)
        ]
        for seat, player in zip(game.ordered_seats, players, strict=True):
            if player.pk in friends:
                seat.friend, seat.has_shown = friends[player.pk], True
    Seat.objects.bulk_create([seat for game in games for seat in game.ordered_seats], batch_size=200)
    return games


def _new_game(seats: int, table: TableTerms) -> Game:
    terms, seed = table.terms, table.shared_seed
    game = terms.new_solo(seed) if seats == SOLO else terms.new_game(seats, seed)
    game.occasion, game.is_sealed = table.occasion, table.shared_seed is not None
    game.is_refereed, game.extra_move, game.closes_at = True, table.extra_move, table.closes_at
    return game


def start_play(game: Game, now: datetime) -> None:
    """In the transaction of `set_tables`, which is why the game needs no lock."""
    flow.start(game, now)


@transaction.atomic
def say_ready(game_id: int, player: Player) -> Game:
    """A sign of life before one's first turn: if the others do not show, it wins the game."""
    game = lock_for(game_id, player)
    seat = seat_in_play(game, player)
    seat.has_shown = True
    seat.save(update_fields=["has_shown"])
    return game
