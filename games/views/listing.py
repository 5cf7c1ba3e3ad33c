"""Games as the rows of a list. A list costs the same few queries however long it is."""

from dataclasses import dataclass
from datetime import datetime

from django.db.models import Prefetch, QuerySet
from django.utils.translation import gettext_lazy as _

from games.engine.endings import Ending
from games.engine.length import length_in
from games.engine.miniature import Miniature, last_layout, miniature
from games.engine.top import SOLO
from games.history.archive.models import ImportedGame
from games.history.archive.shelves import game_ending
from games.models import Game, Seat
from games.notices import story
from games.notices.vocabulary import game_title
from games.players.models import Player
from games.visibility import SeatSight, Sight, find_hidden_invitee_ids, sight

PAGE_SIZE = 30
NEWEST_FIRST = ("-ended_at", "-id")
ENDINGS = {
    Ending.PLAYED_OUT: _("Played out"),
    Ending.RESIGNED: _("Resigned"),
    Ending.ON_TIME: _("On time"),
    Ending.FORFEIT: _("Forfeit, not played"),
    Ending.RULED: _("Set by an organiser"),
    Ending.VOID: _("Void"),
    Ending.UNFINISHED: _("Unfinished"),
}


@dataclass(frozen=True)
class Row:
    seen: Sight
    title: str
    time_control: str
    result: str
    ended_at: datetime | None
    mark: str
    """How a game ended, unless it was played out."""
    is_sealed: bool = False

    @property
    def table(self) -> Miniature | None:
        """None while other tables play the deal. A list is easily seen over a shoulder."""
        if self.is_sealed:
            return None
        return miniature(self.seen.rules, self.seen.layout, marks_latest=self.seen.status == Game.Status.PLAYING)

    @property
    def awaited(self) -> list[SeatSight]:
        return [seat for seat in self.seen.seats if not seat.has_accepted]

    @property
    def is_invitation(self) -> bool:
        return self.seen.own_seat in self.awaited


@dataclass(frozen=True)
class ImportRow:
    game: ImportedGame
    title: str
    seats: list[tuple[str, int]]
    result: str
    mark: str

    @property
    def table(self) -> Miniature | None:
        """None for a solo, whose table holds the top moves. A list has no time to search for them."""
        record = self.game.record()
        return None if len(self.seats) == SOLO else miniature(record.rules, last_layout(record.rules, record.moves))


def row(game: Game, viewer: Player | None, hidden_ids: set[int] | None = None) -> Row:
    is_over = game.status == Game.Status.FINISHED
    result, mark = (story.result(game), _mark(game_ending(game))) if is_over else ("", "")
    title = game_title(game.rules_name, length_in(game.options))
    seen = sight(game, viewer, hidden_ids)
    return Row(seen, title, story.time_control(game), result, game.ended_at, mark, game.is_sealed)


def import_row(game: ImportedGame) -> ImportRow:
    winners = [name for name, place in zip(game.players, game.places, strict=True) if place == 1]
    result = "" if game.ending == Ending.UNFINISHED else story.who_won(winners)
    if len(game.players) == SOLO:
        result = story.solo_result(game.totals[0], top_total=0)
    seats = list(zip(game.players, game.totals, strict=True))
    title = game_title(game.rules_name, length_in(game.written))
    return ImportRow(game, title, seats, result, _mark(Ending(game.ending)))


def rows(games: QuerySet[Game], viewer: Player | None) -> list[Row]:
    seats = Prefetch("seats", Seat.objects.select_related("player"))
    games = games.prefetch_related(seats, "events")
    hidden_ids = find_hidden_invitee_ids(games, viewer)
    return [row(game, viewer, hidden_ids) for game in games]


def _mark(ending: Ending) -> str:
    return "" if ending == Ending.PLAYED_OUT else str(ENDINGS[ending])
