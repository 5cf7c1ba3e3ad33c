"""A club's table for a year: its single games, and the games of its tournaments, at real tables and by post."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.db.models.functions import Coalesce, ExtractYear
from django.utils import timezone

from games.engine.length import length_in
from games.engine.top import SOLO
from games.models import Event
from games.players.models import Player
from tournaments.entrants import Outcome
from tournaments.models import Club, Round, SingleSeat, Sitting, Tournament
from tournaments.visibility import held_by, visible_tournaments

Kind = tuple[str, str]
"""A rule set's name and a length."""


@dataclass
class Line:
    player: Player
    games: int = 0
    wins: int = 0
    scored_games: int = 0
    """Those whose totals count for the average."""
    points: int = 0
    rank: int | None = None
    """None with too few games."""

    @property
    def average(self) -> float | None:
        return self.points / self.scored_games if self.scored_games else None

    @property
    def merit(self) -> tuple[Fraction, Fraction]:
        """Lowest for the best."""
        return -Fraction(self.points, self.scored_games or 1), -Fraction(self.wins, self.games)


def this_year() -> int:
    return timezone.localdate(timezone=timezone.get_default_timezone()).year


def years_played(club: Club, viewer: Player | None) -> set[int]:
    singles = club.single_games.values_list("played_on__year", flat=True).distinct()
    return {*singles, *_sittings(club, viewer).values_list("year", flat=True).distinct()}


def tables_for(club: Club, year: int, viewer: Player | None) -> dict[Kind, list[Line]]:
    """One for each kind of game that was played, because their scores cannot be compared."""
    rows = list(_results(club, year, viewer))
    players = Player.objects.in_bulk({player_id for _kind, player_id, _place, _total in rows})
    tables: dict[Kind, dict[int, Line]] = defaultdict(dict)
    for kind, player_id, place, total in rows:
        line = tables[kind].setdefault(player_id, Line(players[player_id]))
        line.games += 1
        line.wins += place == 1
        if total is not None:
            line.scored_games += 1
            line.points += total
    return {kind: _ranked(list(lines.values()), club.fewest_games) for kind, lines in tables.items()}


def _results(club: Club, year: int, viewer: Player | None) -> Iterator[tuple[Kind, int, int | None, int | None]]:
    seats = SingleSeat.objects.filter(game__club=club, game__played_on__year=year)
    singles = seats.values_list("game__rules_name", "game__length", "player", "place", "total")
    for rules_name, length, player_id, place, total in singles:
        yield (rules_name, length), player_id, place, total
    # After a resignation, a loss on time or a ruling, the totals are of half a game, or partly a stand-in's.
    is_odd = Exists(Event.objects.filter(game=OuterRef("table__game")))
    sittings = _sittings(club, viewer).filter(year=year).annotate(is_odd=is_odd)
    rules = ("round__tournament__rules_name", "round__tournament__options")
    rows = sittings.values_list(*rules, "entry__player", "place", "total", "is_odd")
    for rules_name, options, player_id, place, total, was_odd in rows:
        yield (rules_name, length_in(options)), player_id, place, None if was_odd else total


def _sittings(club: Club, viewer: Player | None) -> QuerySet[Any]:
    tournaments = visible_tournaments(viewer).filter(held_by([club])).exclude(status=Tournament.Status.CANCELLED)
    is_own = Q(entry__is_guest=False, round__tournament__club=club)
    is_own |= Q(entry__is_guest=True, round__tournament__guest_club=club)
    is_no_secret = Q(round__tournament__is_duplicate=False) | Q(round__state=Round.State.ENDED)
    against_others = tournaments.filter(table_size__gt=SOLO)
    played = Sitting.objects.filter(is_own, is_no_secret, round__tournament__in=against_others, outcome=Outcome.PLAYED)
    ended_at = Coalesce("table__recorded_at", "table__game__ended_at", "round__started_at")
    return played.annotate(year=ExtractYear(ended_at, tzinfo=timezone.get_default_timezone()))


def _ranked(lines: list[Line], fewest_games: int) -> list[Line]:
    """Those with too few games come last, so that one lucky game does not lead the club."""
    lines.sort(key=lambda line: (line.games < fewest_games, line.merit, line.player.handle_key))
    ranked = [line for line in lines if line.games >= fewest_games]
    for line in ranked:
        line.rank = 1 + bisect_left(ranked, line.merit, key=lambda other: other.merit)
    return lines
