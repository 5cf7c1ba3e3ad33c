"""What is agreed before a game."""

import secrets
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import timedelta
from typing import Any

from django.utils.translation import gettext as _

from games.engine.position import Rules
from games.engine.rule_sets import check_option_names, rules_named
from games.engine.top import SOLO
from games.lib.errors import Refused, refusals_worded
from games.models import Game

MOST_HOURS_PER_MOVE = 14 * 24
MOST_BANK_HOURS = 365 * 24


@dataclass(frozen=True)
class Terms:
    rules: str = "card"
    hours_per_move: float = 48
    bank_hours: float = 0
    is_public: bool = True
    options: Mapping[str, Any] = field(default_factory=dict)
    rules_version: int | None = None
    """None is the newest."""

    def chosen_rules(self) -> Rules:
        with refusals_worded():
            check_option_names(self.options)
            return rules_named(self.rules, self.options, self.rules_version)

    def checked_rules(self, seats: int) -> Rules:
        """For a game against others."""
        rules = self.chosen_rules()
        if seats not in rules.seat_counts:
            sentence = _("This game is for {fewest} to {most} players, not {count}.")
            counts = {"fewest": rules.seat_counts[0], "most": rules.seat_counts[-1], "count": seats}
            raise Refused("player_count", sentence.format(**counts))
        return rules

    def new_game(self, seats: int, seed: str | None = None) -> Game:
        """Dealt, but not saved."""
        rules = self.checked_rules(seats)
        self._check_clock()
        return self._dealt(rules, seats, seed)

    def new_solo(self, seed: str | None = None) -> Game:
        """Dealt, but not saved. It has no clock."""
        return replace(self, hours_per_move=0, bank_hours=0)._dealt(self.chosen_rules(), SOLO, seed)

    def _dealt(self, rules: Rules, seats: int, seed: str | None) -> Game:
        seed = seed or new_seed()
        return Game(
            rules_name=rules.name,
            rules_version=rules.version,
            options=rules.options(),
            allowance=timedelta(hours=self.hours_per_move),
            bank=timedelta(hours=self.bank_hours),
            is_public=self.is_public,
            is_solo=seats == SOLO,
            seed=seed,
            deal=rules.write_deal(rules.deal(seed, seats)),
        )

    def _check_clock(self) -> None:
        if not 0 <= self.hours_per_move <= MOST_HOURS_PER_MOVE:
            raise Refused("bad_clock", _("The time for a move is from 0 to 336 hours, which is 14 days."))
        if not 0 <= self.bank_hours <= MOST_BANK_HOURS:
            raise Refused("bad_clock", _("The bank is from 0 to 8760 hours, which is a year."))
        if not timedelta(hours=self.hours_per_move + self.bank_hours):
            raise Refused("bad_clock", _("Give some time for each move, or a bank, or both."))


def new_seed() -> str:
    return secrets.token_hex(16)
