"""Tells the ratings when a single game may count differently."""

from collections.abc import Iterable

from games.history.ratings.receivers import note_tables

SINGLE_GAMES_FROM = 2**48
"""The ratings know a result without a game by one number. Tables have their ids, and single games begin here."""


def note_single_games(game_ids: Iterable[int]) -> None:
    note_tables([SINGLE_GAMES_FROM + pk for pk in game_ids])
