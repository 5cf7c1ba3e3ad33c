"""All that a package above `games` can add to it, from its `AppConfig.ready`. `games` knows nothing else of them.

It connects to the signals, which are sent inside the transaction that they are about, and appends to the lists.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import TYPE_CHECKING, Any

from django.dispatch import Signal

if TYPE_CHECKING:
    from django.db.models import Exists, Q
    from django.urls import ResolverMatch

    from games.clocks.clock import Interval
    from games.clocks.outages.models import ClockStep
    from games.history.archive.shelves import Scope
    from games.history.ratings.finishes import TableSource
    from games.inbox.replies import Reply
    from games.lib.locks import Rows
    from games.notices.calendar import Appointment
    from games.players.models import Player
    from games.privacy.holdings import Holding
    from games.privacy.traces import Identity

game_decided = Signal()
"""`game` has ended, or a ruling has changed its places."""

game_reopened = Signal()
"""`game` had ended on time, and goes on because that was forgiven."""

player_out_of_reach = Signal()
"""Mail to `player` has been refused for so long that their clock in `game` runs without it."""

games_revealed = Signal()
"""The finished games with these `game_ids` were sealed until now, because other tables played their deal."""


@dataclass(frozen=True)
class MailCommand:
    name: str
    handler: Callable[[Reply], None]
    in_reply_to: tuple[str, ...] = ()
    """The names of notices. With none, it serves wherever no other command of its name does."""
    locks: Callable[[Reply], Iterable[Rows]] | None = None
    """The rows that it locks besides the player and the mail's own game."""


@dataclass(frozen=True)
class Backlog:
    """Work that may take long. Beat's sweep leaves it to its task, and the `sweep` command does it on the spot."""

    task: str
    is_due: Callable[[datetime], bool] | None
    """None if beat has a schedule for the task."""
    work_off: Callable[[datetime], int | None]
    needs_sure_clock: bool = False
    """Whether it waits while the system clock is in doubt."""


@dataclass(frozen=True)
class CoveredRound:
    """One that may begin during a vacation."""

    words: str
    number: int
    has_bye: bool = False
    bye_path: str = ""
    """Where to post for a bye, if one is on offer."""


@dataclass(frozen=True)
class EventsWithRounds:
    covered: Callable[[Player, Interval, datetime], Iterable[CoveredRound]]
    come_back: Callable[[Player, datetime], Iterable[str]] = lambda player, now: ()
    """After a vacation was cut short or cancelled. It undoes what it can, and says so in sentences."""
    locks: Callable[[Player], Iterable[Rows]] = lambda player: ()
    """The rows that `come_back` locks."""


events_with_rounds: list[EventsWithRounds] = []


@dataclass(frozen=True)
class Section:
    """A part of a page. Its template gets it as `section`."""

    template: str
    content: object


mail_commands: list[MailCommand] = []

sweep_chores: list[Callable[[datetime], object]] = []
"""Quick ones, for each sweep while the system clock is not in doubt."""

sweep_backlogs: list[Backlog] = []

clock_repairs: list[Callable[[ClockStep], None]] = []
"""For when the system clock has been set back."""

route_gates: list[Callable[[ResolverMatch, Player | None], None]] = []
"""Before any page or API route. Each raises `NotFound` if the path names something that the viewer may not see."""

game_audiences: list[Callable[[Player], Exists]] = []
"""Each gives a condition on a tournament's games that are not public: that this viewer may watch all the same."""

import_screens: list[Callable[[Player | None], Q]] = []
"""Each gives a condition on imported games: that they are kept from this viewer."""

member_screens: list[Callable[[Player | None], Q]] = []
"""Each gives a condition on players: that they are known only through something that this viewer may not see."""

archive_scopes: list[Scope] = []

rating_sources: list[TableSource] = []
"""Results that have no game."""

calendar_sources: list[Callable[[Player], Iterable[Appointment]]] = []

profile_affiliations: list[Callable[[Player], Iterable[Any]]] = []
"""Each gives things with a name and a page, that a player belongs to."""

home_sections: list[Callable[[Player], Section | None]] = []
"""For "My games", after the player's own."""

front_sections: list[Callable[[Player | None], Section | None]] = []
"""What is going on, for the front page. A visitor's is open to search engines, so it must name no player."""

privacy_holdings: list[Holding] = []

retention_periods: dict[str, timedelta] = {}
"""How long things are kept, by the names that the privacy notice has in braces."""

handle_change_steps: list[Callable[[Player, str], None]] = []
"""Each gets a player who still has the old handle, and the new handle."""

guest_retainers: list[Callable[[], Exists]] = []
"""Each gives a condition on guests: that their address is still needed, and must not be deleted."""

deletion_steps: list[Callable[[Player, Identity], None]] = []
"""They run before the player's games and rows are dealt with."""

deletion_locks: list[Callable[[Player], Iterable[Rows]]] = []
"""The rows that those steps lock."""
