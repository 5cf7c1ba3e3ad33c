"""Everyone meets everyone once, so the field sets the number of rounds."""

from dataclasses import replace

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from games.lib.errors import Refused
from tournaments import pairing
from tournaments.entrants import Outcome
from tournaments.formats.base import Compute, Draw, EntryLimits, Field, Format


class RoundRobin(Format):
    name = "round_robin"
    title = gettext_noop("All play all")
    hint = gettext_noop("All play all needs tables of two, and a round for each opponent.")
    usual_tiebreaks = ("DE", "SB", "WIN", "ZF")
    has_fixed_opponents = True
    field_sets_rounds = True
    meetings = 1

    def starts_at_once(self, wanted: bool) -> bool:
        return wanted

    def describe(self, game: str, table_size: int) -> str:
        return _("{game}, all play all.").format(game=game)

    def entry_limits(self, wanted: EntryLimits, *, rounds: int, table_size: int) -> EntryLimits:
        if table_size != 2:
            raise Refused("bad_plan", _("A round robin is played at tables of two."))
        cycle = rounds // self.meetings
        if not cycle:
            raise Refused("bad_plan", _("To meet twice, players need at least two rounds."))
        return EntryLimits(most_entries=min(wanted.most_entries, cycle + cycle % 2), most_byes=0, last_entry_round=1)

    def rounds_to_play(self, players: int, *, wanted: int, planned: int, table_size: int, allow_repeats: bool) -> int:
        return pairing.round_robin_rounds(players) * self.meetings

    def pair(self, field: Field, compute: Compute) -> Draw:
        paired = pairing.pair_round_robin(field.entrants, sitting_out=field.sitting_out)
        # The odd one out scores nothing. Whoever would have met someone who has withdrawn scores the point.
        resting = pairing.pair_round_robin(field.entrants).byes
        byes = {number: Outcome.ABSENT if number in resting else Outcome.FULL_BYE for number in paired.byes}
        # A second meeting is planned here, and bends no rule.
        return Draw(replace(paired, relaxed=()), byes)
