"""What a challenge proposes, and the tournament that those terms make."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Any

from django.utils.translation import gettext as _

from games.lib.errors import Refused
from tournaments.actions import Plan
from tournaments.formats.boards import Boards
from tournaments.matches.models import Match
from tournaments.models import LONGEST_NAME, Club, Tournament

MOST_BOARDS = 50
CHALLENGE_LIFE = timedelta(days=14)


@dataclass(frozen=True)
class Terms:
    boards: int
    rules: str = Plan.rules
    options: Mapping[str, Any] = field(default_factory=dict)
    is_duplicate: bool = False
    venue: str = Tournament.Venue.POST
    days: int | None = None
    """By post. None gives the time of a tournament's round."""
    meets_at: datetime | None = None
    """At real tables."""

    def new_match(self, home: Club, away: Club, now: datetime) -> Match:
        """Checked, but not saved."""
        if not 1 <= self.boards <= MOST_BOARDS:
            raise Refused("bad_plan", _("A match has from 1 to {most} boards.").format(most=MOST_BOARDS))
        meets_at = None if self.venue == Tournament.Venue.POST else self.meets_at
        plan = Plan(
            home.name, 1, self.rules, self.options, days_per_round=self.days, venue=self.venue, starts_at=meets_at
        )
        checked = plan.new_tournament(home, now)
        # From a bag, what a player draws depends on what was laid before.
        if self.is_duplicate and not checked.rules.has_own_stacks:
            raise Refused("bad_plan", _("Only the card game can give two clubs the same hands in duplicate."))
        if self.is_duplicate and self.boards % 2:
            raise Refused("bad_plan", _("A duplicate match needs an even number of boards."))
        return Match(
            home=home,
            away=away,
            boards=self.boards,
            rules_name=checked.rules_name,
            rules_version=checked.rules_version,
            options=checked.options,
            is_duplicate=self.is_duplicate,
            venue=checked.venue,
            days=checked.days_per_round,
            meets_at=meets_at,
            created_at=now,
            lapses_at=now + CHALLENGE_LIFE,
        )


def new_tournament(match: Match, now: datetime) -> Tournament:
    """Not saved."""
    name = " – ".join(club.name[: (LONGEST_NAME - 3) // 2].strip() for club in match.clubs)
    plan = Plan(
        match.name if len(match.name) <= LONGEST_NAME else name,
        1,
        match.rules_name,
        match.options,
        days_per_round=match.days or None,
        venue=match.venue,
        most_entries=2 * match.boards,
        most_byes=0,
    )
    tournament = plan.new_tournament(match.home, now)
    tournament.guest_club, tournament.rules_version = match.away, match.rules_version
    tournament.system, tournament.is_duplicate, tournament.tiebreaks = Boards.name, match.is_duplicate, []
    return tournament
