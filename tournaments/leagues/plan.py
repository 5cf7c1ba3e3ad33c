"""What an organiser chooses for a league, and what that means for each of its divisions."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from django.conf import settings
from django.utils import translation
from django.utils.translation import gettext as _

from games.lib.text import one_line
from games.lib.titles import division_numbers
from tournaments.actions.plan import Plan, check_range
from tournaments.formats.round_robin import RoundRobin
from tournaments.leagues.models import League
from tournaments.models import LONGEST_NAME, Club, Tournament

LARGEST_DIVISION = 20
LONGEST_BREAK = 365
USUALLY_PROMOTED = 2


@dataclass(frozen=True)
class LeaguePlan:
    name: str
    rules: str = "card"
    options: Mapping[str, Any] = field(default_factory=dict)
    division_size: int = 8
    promoted: int | None = None
    """None is two, or one in divisions of under four."""
    break_days: int = 7

    def new_league(self, club: Club, now: datetime, language: str = settings.LANGUAGE_CODE) -> League:
        """Checked, but not saved."""
        division = _all_at_once(self.name, self.rules, self.options).new_tournament(club, now)
        check_range(_("The size of a division"), self.division_size, 2, LARGEST_DIVISION)
        half = self.division_size // 2
        promoted = min(USUALLY_PROMOTED, half) if self.promoted is None else self.promoted
        check_range(_("The number who go up"), promoted, 1, half)
        check_range(_("The number of days between seasons"), self.break_days, 0, LONGEST_BREAK)
        return League(
            club=club,
            name=one_line(self.name),
            language=language,
            rules_name=division.rules_name,
            options=division.options,
            division_size=self.division_size,
            promoted=promoted,
            break_days=self.break_days,
        )


def division_plan(league: League, level: int) -> Plan:
    """In the league's latest season."""
    return _all_at_once(division_name(league, league.season, level), league.rules_name, league.options)


def division_name(league: League, season: int, level: int) -> str:
    """A long name gives way to the numbers."""
    with translation.override(league.language):
        numbers = division_numbers(season, level)
    return f"{league.name[: LONGEST_NAME - len(numbers) - 2].rstrip()}, {numbers}"


def sample_division(league: League, now: datetime) -> Tournament:
    """Unsaved, to read its clocks from."""
    return division_plan(league, 1).new_tournament(league.club, now)


def _all_at_once(name: str, rules: str, options: Mapping[str, Any]) -> Plan:
    return Plan(name, rounds=1, rules=rules, options=options, system=RoundRobin.name, all_at_once=True)
