"""What a format is asked, and the values that it is given. It reads and writes no rows."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from games.lib.errors import Refused
from tournaments.entrants import Entrant, Outcome, Result
from tournaments.pairing import Pairing

Compute = Callable[[Callable[[], Pairing]], Pairing]
"""Runs a slow job in a child process, so the job must pickle."""


@dataclass(frozen=True)
class EntryLimits:
    most_entries: int
    most_byes: int
    last_entry_round: int


@dataclass(frozen=True)
class Field:
    """All that a pairing depends on."""

    entrants: list[Entrant]
    sitting_out: dict[int, Outcome]
    round: int
    rounds: int
    table_size: int
    together: int = 1
    """How many rounds start together, from `round` on."""

    def a_round_later(self) -> Field:
        """With that round's results still open."""
        entrants = [replace(each, results=(*each.results, Result(Outcome.PENDING))) for each in self.entrants]
        return replace(self, entrants=entrants, round=self.round + 1, together=self.together - 1)


@dataclass(frozen=True)
class Draw:
    pairing: Pairing
    byes: dict[int, Outcome]
    """What each of the pairing's byes counts as."""


class Format(ABC):
    name: str
    """Tournaments store it and the API takes it, so it never changes."""
    title: str
    """In the form. Like `hint`, it is marked for translation, and translated where it is shown."""
    hint: str = ""
    usual_tiebreaks: tuple[str, ...]
    has_fixed_opponents: bool
    """Who meets whom does not depend on results. FIDE's tie-breaks then count a forfeit as a game, as in a round
    robin."""
    is_offered: bool = True
    """Whether an organiser can open a tournament in it."""
    tables_to_a_deal: int | None = None
    """In duplicate, how many tables in a row play one deal. None is all of a round."""
    duplicate_term: str = gettext_noop(
        "Duplicate: every table of a round gets the same deal. Please do not talk about it."
    )
    own_notices: Mapping[str, str] = frozendict()
    """The mails that it sends in place of the usual ones, by the notices' names."""
    field_sets_rounds: bool = False
    """The number of rounds follows from the number of players, so a plan's is only a limit."""
    is_slow_to_pair: bool = False
    """Pairing a large field may take many seconds, so it runs on the `bots` queue."""
    own_table_size: int | None = None
    """If the organiser has no choice."""
    fewest_players: int = 2
    is_self_paced: bool = False
    """Nobody waits for anyone. So games have the last day in place of a clock, and a late entrant's begin at once."""
    adds_totals: bool = False
    """Points are the games' totals. Those compare only within a deal, so it is always duplicate."""

    def deal_at(self, table_number: int) -> int:
        """In duplicate, which of the round's deals that table plays."""
        return (table_number - 1) // self.tables_to_a_deal if self.tables_to_a_deal else 0

    def starts_at_once(self, wanted: bool) -> bool:
        """Whether all its rounds start together. They cannot if a pairing depends on results."""
        if wanted:
            raise Refused("bad_plan", _("Only all play all can start all its games at once."))
        return False

    @abstractmethod
    def describe(self, game: str, table_size: int) -> str:
        """The first sentence of a tournament's terms."""

    @abstractmethod
    def entry_limits(self, wanted: EntryLimits, *, rounds: int, table_size: int) -> EntryLimits:
        """What is left of the organiser's wishes. Refuses a plan that cannot be played in this format."""

    def warning(self, players: int, *, rounds: int, table_size: int) -> str:
        """What an organiser should know about the field before the start. Empty if all is well."""
        return ""

    @abstractmethod
    def rounds_to_play(self, players: int, *, wanted: int, planned: int, table_size: int, allow_repeats: bool) -> int:
        """Asked at the start, which it may refuse."""

    @abstractmethod
    def pair(self, field: Field, compute: Compute) -> Draw:
        """The next round. No lock is held meanwhile."""

    def pair_together(self, field: Field, compute: Compute) -> list[Draw]:
        """Each of the rounds that start next."""
        later = self.pair_together(field.a_round_later(), compute) if field.together > 1 else []
        return [self.pair(field, compute), *later]
