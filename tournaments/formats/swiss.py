"""A set number of rounds, in which players with like scores meet."""

from dataclasses import replace
from functools import partial

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from games.lib.errors import Conflict, Refused
from tournaments import pairing
from tournaments.entrants import MOST_ENTRIES, Outcome
from tournaments.formats.base import Compute, Draw, EntryLimits, Field, Format
from tournaments.standings import DEFAULT_TIEBREAKS


class Swiss(Format):
    name = "swiss"
    title = gettext_noop("Swiss")
    usual_tiebreaks = DEFAULT_TIEBREAKS
    has_fixed_opponents = False
    is_slow_to_pair = True

    def describe(self, game: str, table_size: int) -> str:
        return _("{game}, Swiss system, at tables of {size}.").format(game=game, size=table_size)

    def entry_limits(self, wanted: EntryLimits, *, rounds: int, table_size: int) -> EntryLimits:
        # MOST_ENTRIES is the default, and means that the organiser has set no cap.
        if pairing.MAX_SWISS_ENTRIES < wanted.most_entries < MOST_ENTRIES:
            sentence = _("A Swiss tournament takes up to {limit} players, not {count}.")
            raise Refused("bad_plan", sentence.format(limit=pairing.MAX_SWISS_ENTRIES, count=wanted.most_entries))
        return replace(wanted, most_entries=min(wanted.most_entries, pairing.MAX_SWISS_ENTRIES))

    def warning(self, players: int, *, rounds: int, table_size: int) -> str:
        if rounds <= pairing.safe_rounds(players, table_size):
            return ""
        most = pairing.most_rounds(players, table_size)
        if rounds > most:
            sentence = _("{players} players cannot play {rounds} rounds without meeting twice: {most} is the most.")
        else:
            sentence = _("With {players} players and {rounds} rounds, some may have to meet twice in a late round.")
        return sentence.format(players=players, rounds=rounds, most=most)

    def rounds_to_play(self, players: int, *, wanted: int, planned: int, table_size: int, allow_repeats: bool) -> int:
        if not 1 <= wanted <= planned:
            raise Refused("bad_plan", _("At the start, a tournament can be made shorter but not longer."))
        # At larger tables, meeting again is within the rules.
        if table_size == 2 and wanted > pairing.most_rounds(players, 2) and not allow_repeats:
            warning = self.warning(players, rounds=wanted, table_size=table_size)
            advice = _("Start with fewer rounds, or allow repeats.")
            raise Conflict("no_legal_pairing", f"{warning} {advice}")
        return wanted

    def pair(self, field: Field, compute: Compute) -> Draw:
        job = partial(
            pairing.pair_swiss,
            field.entrants,
            rounds=field.rounds,
            table_size=field.table_size,
            sitting_out=field.sitting_out,
        )
        paired = compute(job)
        return Draw(paired, dict.fromkeys(paired.byes, Outcome.PAIRING_BYE))
