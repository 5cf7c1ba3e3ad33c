"""What an organiser chooses for a tournament."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from datetime import datetime, timedelta
from typing import Any

from django.utils.translation import gettext as _

from games.actions import Terms
from games.lib.errors import Refused, refusals_worded
from games.lib.text import one_line
from tournaments import admission, pace, schedule
from tournaments.entrants import MOST_ENTRIES
from tournaments.formats import DEFAULT_FORMAT, EntryLimits, Format, format_named
from tournaments.models import LONGEST_NAME, MEMBERS, Club, Tournament
from tournaments.standings import check_tiebreaks

MOST_ROUNDS = 30
USUAL_TABLE_SIZE = 2
MOST_DAYS_PER_ROUND = 365
USUAL_NOTICE = timedelta(days=7)
LONGEST_NOTICE = timedelta(days=365)

_COLUMNS = {column.name for column in Tournament._meta.concrete_fields}
_YEAR = re.compile(r"\b20[0-9]{2}\b|(?<=\b20[0-9]{2}/)[0-9]{2}\b")
"""Also the second half of a season, as in 2026/27."""


@dataclass(frozen=True)
class Plan:
    name: str
    rounds: int
    """For a round robin, the most that it may take. That sets how many can enter. All at once it is ignored."""
    rules: str = "card"
    options: Mapping[str, Any] = field(default_factory=dict)
    system: str = DEFAULT_FORMAT
    """The name of its format."""
    table_size: int | None = None
    """None is two, unless the format has its own."""
    is_duplicate: bool = False
    days_per_round: int | None = None
    """None gives 26 hours for each move."""
    tiebreaks: Sequence[str] | None = None
    starts_at: datetime | None = None
    """When it is meant to start. None is in a week."""
    entries_close_at: datetime | None = None
    most_entries: int = MOST_ENTRIES
    most_byes: int = 1
    last_entry_round: int | None = None
    """The last round in which a late entry can begin: 1 allows none, and None the first half, or at real tables all."""
    has_fixed_dates: bool = False
    reviews_pairings: bool = False
    venue: str = Tournament.Venue.POST
    starts_by_itself: bool = False
    """At `starts_at`, and only by post. Otherwise an organiser starts it."""
    chosen: Sequence[str] | None = None
    """The names of the only members who may enter. None lets anyone."""
    all_at_once: bool = False
    """All rounds start together, so `days_per_round` is the length of the whole."""
    repeats: str = ""
    """“week” or “month”: so long after its start, the next starts by itself."""

    @classmethod
    def of(cls, tournament: Tournament) -> Plan:
        """The plan that gives these terms, and their dates."""
        same = {each.name: getattr(tournament, each.name) for each in fields(cls) if each.name in _COLUMNS}
        chosen = admission.chosen(tournament).filter(pk__in=tournament.club.players(*MEMBERS))
        plan = cls(rounds=max(tournament.rounds.count(), 1), **same)
        widest = tournament.format.entry_limits(
            EntryLimits(MOST_ENTRIES, 0, 1), rounds=plan._most_rounds, table_size=tournament.table_size
        )
        return replace(
            plan,
            rules=tournament.rules_name,
            options=tournament.rules.options(),
            last_entry_round=None if plan.last_entry_round == plan._usual_last_entry_round else plan.last_entry_round,
            # A cap that only the format set follows the number of rounds.
            most_entries=MOST_ENTRIES if tournament.most_entries == widest.most_entries else tournament.most_entries,
            days_per_round=tournament.days_per_round or None,
            starts_at=tournament.planned_start if tournament.status == Tournament.Status.WAITING else None,
            chosen=sorted(chosen.values_list("username", flat=True)) if tournament.is_restricted else None,
        )

    @classmethod
    def like(cls, tournament: Tournament) -> Plan:
        """For holding it again: with no dates, and the next year in its name."""
        plan = cls.of(tournament)
        return replace(
            plan,
            name=_YEAR.sub(_next_year, plan.name),
            starts_at=None,
            entries_close_at=None,
            last_entry_round=plan.last_entry_round and min(plan.last_entry_round, plan.rounds),
        )

    @property
    def planned_rounds(self) -> int:
        """Those in the calendar until the start."""
        return 1 if self._leaves_rounds_open else self.rounds

    @property
    def seats(self) -> int:
        usual = format_named(self.system).own_table_size or USUAL_TABLE_SIZE
        return usual if self.table_size is None else self.table_size

    @property
    def _usual_last_entry_round(self) -> int:
        return self.rounds // 2 + 1 if self.venue == Tournament.Venue.POST else self.rounds

    @property
    def _most_rounds(self) -> int:
        return MOST_ROUNDS if self._leaves_rounds_open else self.rounds

    @property
    def _leaves_rounds_open(self) -> bool:
        """More rounds then take no longer, so there is no reason to limit them."""
        return self.all_at_once and format_named(self.system).field_sets_rounds

    def new_tournament(self, club: Club, now: datetime) -> Tournament:
        """Checked, but not saved."""
        if self.venue not in Tournament.Venue.values:
            raise Refused("bad_plan", _("“venue” must be “post” or “table”."))
        if self.repeats and self.repeats not in Tournament.Repeats.values:
            raise Refused("bad_plan", _("“repeats” must be “week” or “month”."))
        if self.repeats and not format_named(self.system).is_self_paced:
            raise Refused("bad_plan", _("That is only for a tournament that everyone plays at their own pace."))
        if format_named(self.system).starts_at_once(self.all_at_once):
            return self._at_once()._checked(club, now)
        if self.venue == Tournament.Venue.POST:
            return self._checked(club, now)
        # Whoever is in the room plays, and the organiser sets the pace.
        untimed = replace(self, days_per_round=None, has_fixed_dates=False, reviews_pairings=False)
        tournament = replace(untimed, most_byes=0)._checked(club, now)
        tournament.days_per_round, tournament.time_zone = 0, ""
        return tournament

    def _at_once(self) -> Plan:
        """Without the choices that are about the time between rounds."""
        if self.venue != Tournament.Venue.POST:
            raise Refused("bad_plan", _("At real tables the games cannot all start at once."))
        plan = replace(self, has_fixed_dates=False, reviews_pairings=False, most_byes=0, last_entry_round=1)
        return replace(plan, all_at_once=True, rounds=self._most_rounds)

    def _checked(self, club: Club, now: datetime) -> Tournament:
        format_, terms = format_named(self.system), Terms(self.rules, options=self.options)
        rules = terms.chosen_rules() if format_.own_table_size else terms.checked_rules(self.seats)
        usual_days = pace.DAYS_BETWEEN.get(self.repeats) or schedule.usual_days(
            rules, format_.own_table_size or self.seats
        )
        days = usual_days if self.days_per_round is None else self.days_per_round
        last_entry_round = self._usual_last_entry_round if self.last_entry_round is None else self.last_entry_round
        check_range(_("The length of the name"), len(one_line(self.name)), 1, LONGEST_NAME)
        check_range(_("The number of rounds"), self.rounds, 1, MOST_ROUNDS)
        check_range(_("The number of days for a round"), days, 1, MOST_DAYS_PER_ROUND)
        check_range(_("The cap on entries"), self.most_entries, 2, MOST_ENTRIES)
        check_range(_("The number of byes"), self.most_byes, 0, MOST_ROUNDS)
        check_range(_("The last round for late entries"), last_entry_round, 1, self.rounds)
        for moment in filter(None, (self.starts_at, self.entries_close_at)):
            if not now < moment <= now + LONGEST_NOTICE:
                raise Refused("bad_plan", _("The start and the closing date must lie within the coming year."))
        wanted = EntryLimits(self.most_entries, self.most_byes, last_entry_round)
        limits = format_.entry_limits(wanted, rounds=self.rounds, table_size=self.seats)
        return Tournament(
            club=club,
            name=one_line(self.name),
            rules_name=rules.name,
            rules_version=rules.version,
            options=rules.options(),
            system=format_.name,
            all_at_once=self.all_at_once,
            venue=self.venue,
            table_size=self.seats,
            is_duplicate=self.is_duplicate or format_.adds_totals,
            repeats=self.repeats,
            tiebreaks=self._checked_tiebreaks(format_),
            days_per_round=days,
            time_zone=club.time_zone,
            has_fixed_dates=self.has_fixed_dates,
            reviews_pairings=self.reviews_pairings,
            most_entries=limits.most_entries,
            most_byes=limits.most_byes,
            last_entry_round=limits.last_entry_round,
            entries_close_at=self.entries_close_at,
            starts_by_itself=self.starts_by_itself and bool(self.starts_at) and self.venue == Tournament.Venue.POST,
            is_restricted=self.chosen is not None,
        )

    def planned_start(self, now: datetime) -> datetime:
        notice = USUAL_NOTICE if self.venue == Tournament.Venue.POST else timedelta()
        return self.starts_at or self.entries_close_at or now + notice

    def _checked_tiebreaks(self, format_: Format) -> list[str]:
        chosen = format_.usual_tiebreaks if self.tiebreaks is None else self.tiebreaks
        codes = [code.strip().upper() for code in chosen]
        if format_.adds_totals:
            if codes:
                raise Refused("bad_plan", _("Equal totals share a place, so choose no tie-break."))
            return []
        if self.is_duplicate and "DUP" not in codes:
            codes.insert(0, "DUP")
        if "DUP" in codes and not self.is_duplicate:
            raise Refused("bad_plan", _("Only a duplicate tournament can compare players who had the same deal."))
        with refusals_worded():
            check_tiebreaks(codes)
        return list(dict.fromkeys(codes))


def _next_year(year: re.Match[str]) -> str:
    return str(int(year[0]) + 1).zfill(len(year[0]))


def check_range(what: str, value: int, least: int, most: int) -> None:
    if not least <= value <= most:
        sentence = _("{what} must be from {least} to {most}, not {value}.")
        raise Refused("bad_plan", sentence.format(what=what, least=least, most=most, value=value))
