"""The option that both games share: all of the game, or its first part."""

from collections.abc import Mapping
from typing import Any

from games.engine.options import Choice, Option
from games.engine.refusals import gettext_noop

FULL = "full"
SHORT = "short"
LENGTH = Option(
    "length",
    gettext_noop("Length of a game"),
    (
        Choice(
            FULL,
            answer=gettext_noop("Full: a round of cards for each player, or all 121 tiles"),
            term=gettext_noop("Full game"),
        ),
        Choice(
            SHORT,
            answer=gettext_noop("Short: one round of cards, or 61 tiles"),
            term=gettext_noop("Short game"),
        ),
    ),
    default=FULL,
    for_tournaments=SHORT,
)


def length_in(stored: Mapping[str, Any]) -> str:
    """From stored options or a record. Those of a full game may leave it out."""
    return str(stored.get(LENGTH.name, LENGTH.default))
