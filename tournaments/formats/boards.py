"""Two line-ups meet once, board by board. `tournaments.matches` sets it up, and scores it for the clubs."""

from dataclasses import replace

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from tournaments.formats.base import Compute, Draw, EntryLimits, Field, Format
from tournaments.pairing import Pairing


def starting_number(board: int, is_guest: bool) -> int:
    """Boards count from 1."""
    return 2 * board - 1 + is_guest


class Boards(Format):
    name = "club_match"
    title = gettext_noop("Club against club")
    usual_tiebreaks = ()
    has_fixed_opponents = True
    is_offered = False
    tables_to_a_deal = 2
    duplicate_term = gettext_noop("Duplicate: each two boards get the same deal, with the clubs in opposite seats.")
    own_notices = {"round": "match_begins", "final_table": "match_result", "standings": "match_score"}

    def describe(self, game: str, table_size: int) -> str:
        return _("{game}, club against club.").format(game=game)

    def entry_limits(self, wanted: EntryLimits, *, rounds: int, table_size: int) -> EntryLimits:
        return replace(wanted, most_byes=0, last_entry_round=1)

    def rounds_to_play(self, players: int, *, wanted: int, planned: int, table_size: int, allow_repeats: bool) -> int:
        return 1

    def pair(self, field: Field, compute: Compute) -> Draw:
        """The home club starts at the odd boards."""
        tables = tuple(
            (starting_number(board, is_guest=board % 2 == 0), starting_number(board, is_guest=board % 2 == 1))
            for board in range(1, len(field.entrants) // 2 + 1)
        )
        return Draw(Pairing(tables), {})
