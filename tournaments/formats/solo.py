"""Solo duplicate: everyone plays the same deals alone, at their own pace, and the totals are added up."""

from dataclasses import replace

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from games.engine.top import SOLO
from games.lib.errors import Refused
from tournaments.formats.base import Compute, Draw, EntryLimits, Field, Format
from tournaments.pairing import Pairing


class Solo(Format):
    name = "solo"
    title = gettext_noop("Solo duplicate")
    hint = gettext_noop("In solo duplicate everyone plays the same deals alone, and each round is one deal.")
    usual_tiebreaks = ()
    has_fixed_opponents = True
    own_table_size = SOLO
    fewest_players = 1
    is_self_paced = True
    adds_totals = True
    duplicate_term = gettext_noop("All moves and totals stay secret until the end. Please do not talk about the deal.")
    own_notices = {"games_begin": "deals_begin"}

    def starts_at_once(self, wanted: bool) -> bool:
        return True

    def describe(self, game: str, table_size: int) -> str:
        return _(
            "{game}, solo duplicate: everyone gets the same table and the same hand. "
            "You score your own move, and then the top move is laid. The highest total wins."
        ).format(game=game)

    def entry_limits(self, wanted: EntryLimits, *, rounds: int, table_size: int) -> EntryLimits:
        if table_size != SOLO:
            raise Refused("bad_plan", _("In solo duplicate everyone plays alone, so “table_size” must be 1."))
        return replace(wanted, most_byes=0)

    def rounds_to_play(self, players: int, *, wanted: int, planned: int, table_size: int, allow_repeats: bool) -> int:
        if not 1 <= wanted <= planned:
            raise Refused("bad_plan", _("Choose from 1 to {count} deals.").format(count=planned))
        return wanted

    def pair(self, field: Field, compute: Compute) -> Draw:
        tables = tuple((each.number,) for each in field.entrants if each.number not in field.sitting_out)
        return Draw(Pairing(tables), {})
