"""A solo's last move beside the top move, in the same words for pages and mails."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from games.engine.notation import read_move
from games.engine.top import is_same_move, worth
from games.models import Move
from games.notices import story
from games.visibility import Sight


@dataclass(frozen=True)
class Comparison:
    verdict: str
    """It names no move, so it can open a mail, which replies quote."""
    own: str
    top: str
    """Empty if the player's own move was laid."""
    is_as_good: bool


def compare(seen: Sight, move: Move) -> Comparison:
    """For the last move of the game, whose top move lies on the table."""
    own, top = read_move(move.text), read_move(move.top)
    before = {cell: number for laid in seen.layout for cell, number in laid if (cell, number) not in top}
    most = worth(seen.rules, before, top)
    is_same, is_as_good = is_same_move(seen.rules, own, top), worth(seen.rules, before, own) == most
    if not most:
        verdict = _("No move could score.")
    elif is_same:
        verdict = _("You found the top move: {points}.")
    elif is_as_good:
        verdict = _("Your move was as good as the top move: {points}.")
    else:
        verdict = _("You scored {points}, and the top move {top}.")
    return Comparison(
        verdict.format(points=story.points(move.points), top=move.top_points),
        story.you_laid(seen.rules, move),
        "" if is_same else story.top_told(seen.rules, own, top, move.top_points),
        is_as_good,
    )


def how_it_goes() -> str:
    return _(
        "In a solo your move scores for you. Then the top move, the one that scores most, is laid in its place, and"
        " you play on from there."
    )
