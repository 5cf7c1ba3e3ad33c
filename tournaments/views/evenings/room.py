"""Players and tables as the people in the room know them."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from games.players.models import Player
from tournaments.entrants import Outcome, Result
from tournaments.models import Round, Sitting, Table
from tournaments.views.scoreboard import Cell


@dataclass(frozen=True)
class Seat:
    name: str
    sitting: Sitting

    @property
    def score(self) -> str:
        """Empty until the result is in."""
        if self.sitting.outcome == Outcome.PENDING:
            return ""
        return Cell(Result(Outcome(self.sitting.outcome))).note or str(self.sitting.total)

    @property
    def has_won(self) -> bool:
        return self.sitting.place == 1 or self.sitting.outcome == Outcome.FORFEIT_WIN


@dataclass(frozen=True)
class RealTable:
    number: int
    is_done: bool
    seats: list[Seat]


def names_of(players: Iterable[Player]) -> dict[int, str]:
    """By id. Nobody calls out a player name, so it is added only to tell namesakes apart."""
    players = list(players)
    count = Counter(player.get_full_name() for player in players)
    return {each.pk: each.introduction if count[each.get_full_name()] > 1 else each.get_full_name() for each in players}


def room_of(round_: Round, tables: Iterable[Table] | None = None) -> tuple[list[RealTable], list[str]]:
    """These tables or else all, and the names of those who have none."""
    sittings = list(round_.sittings.select_related("entry__player").order_by("seat", "pk"))
    names = names_of(sitting.entry.player for sitting in sittings)
    seats: dict[int | None, list[Seat]] = {None: []}
    for sitting in sittings:
        seats.setdefault(sitting.table_id, []).append(Seat(names[sitting.entry.player_id], sitting))
    chosen = round_.tables.all() if tables is None else tables
    shown = [RealTable(table.number, table.recorded_at is not None, seats[table.pk]) for table in chosen]
    return shown, [seat.name for seat in seats[None]]
