"""The ways to run a tournament. Code elsewhere asks `tournament.format`, and never which one that is."""

from django.utils.text import get_text_list
from django.utils.translation import gettext as _

from games.lib.errors import Refused
from tournaments.formats.base import Draw, EntryLimits, Field, Format
from tournaments.formats.boards import Boards
from tournaments.formats.double_round_robin import DoubleRoundRobin
from tournaments.formats.round_robin import RoundRobin
from tournaments.formats.solo import Solo
from tournaments.formats.swiss import Swiss

__all__ = [
    "DEFAULT_FORMAT",
    "FORMATS",
    "OFFERED_FORMATS",
    "SELF_PACED",
    "Draw",
    "EntryLimits",
    "Field",
    "Format",
    "format_named",
]

FORMATS: dict[str, Format] = {each.name: each for each in (Swiss(), RoundRobin(), DoubleRoundRobin(), Boards(), Solo())}
OFFERED_FORMATS = {name: each for name, each in FORMATS.items() if each.is_offered}
"""In the order in which the form offers them."""
DEFAULT_FORMAT = Swiss.name
SELF_PACED = [name for name, each in FORMATS.items() if each.is_self_paced]
"""For a query, which cannot ask a format."""


def format_named(name: str) -> Format:
    if name not in FORMATS or not FORMATS[name].is_offered:
        names = get_text_list([_("“{name}”").format(name=known) for known in OFFERED_FORMATS])
        raise Refused("bad_plan", _("“system” must be {names}.").format(names=names))
    return FORMATS[name]
