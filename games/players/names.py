"""Finding players by what someone types of their names. Addresses are never searched."""

import re

from django.db.models import Q, QuerySet

from games.lib.text import one_line
from games.players.handles import handle_key
from games.players.models import Player


def words_of(typed: str) -> list[str]:
    return one_line(typed).replace(",", " ").split()


def partly_called(players: QuerySet[Player], typed: str) -> QuerySet[Player]:
    """Each word is in one of the two names."""
    for word in words_of(typed):
        players = players.filter(Q(handle_key__contains=handle_key(word)) | Q(display_name__regex=_in_any_case(word)))
    return players


def with_display_name(players: QuerySet[Player], typed: str) -> QuerySet[Player]:
    return players.filter(display_name__regex=f"^{_in_any_case(one_line(typed))}$")


def _in_any_case(word: str) -> str:
    """SQLite, and PostgreSQL in the C locale, know the cases of ASCII letters only."""
    cases = (sorted({letter, letter.lower(), letter.upper()}) for letter in word)
    return "".join(f"(?:{'|'.join(map(re.escape, each))})" for each in cases)
