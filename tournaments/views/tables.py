"""Who sits where in a round. A result that is not on show never reaches a template."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import combinations

from django.db.models import Q
from django.utils.translation import gettext as _

from games.players.models import Player
from tournaments.entrants import Outcome, Remark
from tournaments.models import Round, Sitting, Table, Tournament
from tournaments.scores import ledger
from tournaments.views.scoreboard import Cell


@dataclass(frozen=True)
class Chair:
    player: Player
    cell: Cell | None
    place: int | None


@dataclass(frozen=True)
class Seated:
    number: int
    game_id: int | None
    chairs: list[Chair]
    noted_game_id: int | None = None
    round_number: int = 0

    @property
    def was_typed_in(self) -> bool:
        return not self.game_id and any(chair.place for chair in self.chairs)

    @property
    def players(self) -> list[Player]:
        return [chair.player for chair in self.chairs]

    @property
    def remarks(self) -> list[str]:
        """Why the places do not follow from the totals."""
        sentences = {
            Remark.RESIGNED: _("{name} resigned."),
            Remark.ON_TIME: _("{name} ran out of time."),
            Remark.DISQUALIFIED: _("{name} was disqualified."),
            Remark.OPPONENT_ABSENT: _("Nobody had moved or replied “ready”, so the game is void."),
            Remark.RULED: _("This result was set by a ruling."),
        }
        said = (
            sentences[chair.cell.result.remark].format(name=chair.player.username)
            for chair in self.chairs
            if chair.cell and chair.cell.result.remark in sentences
        )
        return list(dict.fromkeys(said))


@dataclass(frozen=True)
class Seating:
    tables: list[Seated]
    byes: list[Chair]
    has_results: bool


def seating(
    tournament: Tournament, round_: Round, tables: Iterable[Table] | None = None, byes: Iterable[Sitting] = ()
) -> Seating:
    """These tables and byes, or else the whole round. The caller lets only organisers see a round in review."""
    has_results = round_.number <= ledger.rounds_on_show(tournament)
    chosen = round_.sittings.all()
    chairs: defaultdict[Table | None, list[Chair]] = defaultdict(list)
    if tables is not None:
        chairs.update({table: [] for table in tables})
        chosen = Sitting.objects.filter(Q(table__in=list(chairs)) | Q(pk__in=[bye.pk for bye in byes]))
    sittings = list(chosen.select_related("table", "entry__player").order_by("table__number", "seat", "pk"))
    results = ledger.results_of(sittings)
    for sitting in sittings:
        is_shown = has_results or (round_.state == Round.State.REVIEW and sitting.table is None)
        cell = Cell(results[sitting.entry.number]) if is_shown else None
        chairs[sitting.table].append(Chair(sitting.entry.player, cell, sitting.place if has_results else None))
    seated = [
        Seated(table.number, table.game_id, taken, table.noted_game_id, round_.number)
        for table, taken in chairs.items()
        if table
    ]
    return Seating(seated, chairs[None], has_results)


def repeated_meetings(tournament: Tournament, round_: Round, seated: Seating) -> list[tuple[Player, Player]]:
    """The pairs at a table who have played each other in an earlier round. A forfeit is no meeting."""
    entries = tournament.entries.filter(player__in=[player for table in seated.tables for player in table.players])
    played = Sitting.objects.filter(entry__in=entries, round__number__lt=round_.number, outcome=Outcome.PLAYED)
    tables_of: defaultdict[int, set[int | None]] = defaultdict(set)
    for player_id, table_id in played.values_list("entry__player", "table"):
        tables_of[player_id].add(table_id)
    pairs = (pair for table in seated.tables for pair in combinations(table.players, 2))
    return [(one, other) for one, other in pairs if tables_of[one.pk] & tables_of[other.pk]]
