"""Reads a tournament's rows as the history that pairing, standings and TRF work on."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple, TypedDict

from django.db.models import Q, QuerySet, Sum
from django.utils.translation import gettext as _

from games.lib.errors import Refused
from tournaments import admission, standings
from tournaments.entrants import FIXED_POINTS, Entrant, Outcome, Remark, Result, place_points
from tournaments.files import trf
from tournaments.models import Round, Sitting, Tournament
from tournaments.scores.remarks import Oddity, oddities
from tournaments.visibility import tournament_among

ABSENT = Result(Outcome.ABSENT)
_FOR_THE_OPPONENT = {
    Remark.RESIGNED: Remark.OPPONENT_RESIGNED,
    Remark.ON_TIME: Remark.OPPONENT_ON_TIME,
    Remark.DISQUALIFIED: Remark.OPPONENT_DISQUALIFIED,
}


class _Row(NamedTuple):
    round: int
    number: int
    table: int | None
    seat: int | None
    outcome: str
    place: int | None
    total: int | None


class Shape(TypedDict):
    rounds: int
    is_round_robin: bool


def find_tournament(tournament_id: int) -> Tournament:
    """Whoever may see it. For a viewer there is `tournaments.visibility.find_tournament`, which routes have passed."""
    return tournament_among(Tournament.objects.all(), tournament_id)


def rounds_ended(tournament: Tournament) -> int:
    return tournament.rounds.filter(state=Round.State.ENDED).count()


def attended(tournament: Tournament) -> QuerySet[Sitting]:
    """Where a player came to a game. A bye is none, and a solo has its result even if it was never begun."""
    came = Sitting.objects.filter(round__tournament=tournament, outcome__in=(Outcome.PLAYED, Outcome.FORFEIT_WIN))
    return came.filter(total__gt=0) if tournament.format.is_self_paced else came


def has_no_winner(tournament: Tournament) -> bool:
    return tournament.status == Tournament.Status.FINISHED and not attended(tournament).exists()


def rounds_on_show(tournament: Tournament) -> int:
    """The rounds whose results anyone may see. A duplicate round's would tell the slow tables what the cards hold."""
    return rounds_ended(tournament) if tournament.is_duplicate else tournament.current_round


def rounds_counted(tournament: Tournament) -> int:
    """For ranks and reports: those that have ended. All at once none need end before the last, so all results count."""
    return rounds_on_show(tournament) if tournament.all_at_once else rounds_ended(tournament)


def top_total(tournament: Tournament) -> int:
    """What the top moves score in all its deals. 0 until they are revealed, and where points are not totals."""
    if not tournament.format.adds_totals:
        return 0
    return tournament.rounds.aggregate(total=Sum("top_total"))["total"] or 0


def open_games(tournament: Tournament) -> Counter[int | None]:
    """By starting number: the games that have begun and are not in the standings, whether or not they have ended."""
    begun = Sitting.objects.filter(round__tournament=tournament, round__state=Round.State.PLAYING).exclude(table=None)
    is_open = Q(outcome=Outcome.PENDING) | Q(round__number__gt=rounds_on_show(tournament))
    return Counter(begun.filter(is_open).values_list("entry__number", flat=True))


def entrants(tournament: Tournament, rounds: int, only: Collection[int] | None = None) -> list[Entrant]:
    """Everyone with a starting number, or only those with these, and their first so many rounds."""
    sittings = Sitting.objects.filter(round__tournament=tournament)
    entries = tournament.entries.exclude(number=None).order_by("number")
    if only is not None:
        entries = entries.filter(number__in=only)
        own = Sitting.objects.filter(entry__in=entries)
        sittings = Sitting.objects.filter(Q(table__in=own.values("table")) | Q(entry__in=entries))
    sittings = sittings.filter(round__number__lte=rounds).order_by("seat")
    columns = ("round__number", "entry__number", "table_id", "seat", "outcome", "place", "total")
    rows = [_Row(*row) for row in sittings.values_list(*columns)]
    results = _results(rows, oddities(sittings.values("table")))
    return [
        Entrant(number, name, tuple(results.get((number, index + 1), ABSENT) for index in range(rounds)), rating)
        for number, name, rating in entries.values_list("number", "player__username", "rating")
        if number
    ]


def with_opponents(tournament: Tournament, rounds: int, numbers: Collection[int]) -> set[int]:
    """These starting numbers, and those of all who shared a table with one of them in the first so many rounds."""
    own = Sitting.objects.filter(entry__in=tournament.entries.filter(number__in=numbers), round__number__lte=rounds)
    met = Sitting.objects.filter(table__in=own.values("table")).values_list("entry__number", flat=True)
    return {*numbers, *filter(None, met)}


def results_of(sittings: Iterable[Sitting]) -> dict[int | None, Result]:
    """By starting number, for whole tables and byes of one round, in seat order."""
    rows = [
        _Row(0, each.entry.number or 0, each.table_id, each.seat, each.outcome, each.place, each.total)
        for each in sittings
    ]
    odd = oddities({row.table for row in rows if row.table})
    return {number: result for (number, _round), result in _results(rows, odd).items()}


def sitting_out(tournament: Tournament, round_number: int) -> dict[int, Outcome]:
    """Who is not paired in a round, by starting number."""
    round_ = tournament.rounds.filter(number=round_number).first()
    if round_ is None:
        return {}
    away = tournament.entries.filter(is_withdrawn=True)
    if round_.state != Round.State.PLANNED:
        away = tournament.entries.exclude(sittings__round=round_)
    away |= tournament.entries.filter(
        pk__in=round_.sittings.filter(is_away=True, outcome=Outcome.ABSENT).values("entry")
    )
    resting = tournament.entries.filter(sittings__round=round_, sittings__outcome=Outcome.HALF_BYE)
    return {
        number: outcome
        for entries, outcome in ((resting, Outcome.HALF_BYE), (away, Outcome.ABSENT))
        for number in entries.values_list("number", flat=True)
        if number
    }


def shape_of(tournament: Tournament) -> Shape:
    """What the tie-breaks must know beyond the results."""
    return Shape(rounds=tournament.rounds.count(), is_round_robin=tournament.format.has_fixed_opponents)


def standings_of(tournament: Tournament, field: list[Entrant]) -> list[standings.Standing]:
    """The disqualified keep their points, and come after all others."""
    ranked, last = standings.standings(field, tournament.tiebreaks, **shape_of(tournament)), disqualified(tournament)
    if not last:
        return ranked

    def merit(standing: standings.Standing) -> tuple[bool, int]:
        return standing.entrant.number in last, standing.rank

    merits = sorted(map(merit, ranked))
    return [replace(each, rank=bisect_left(merits, merit(each)) + 1) for each in sorted(ranked, key=merit)]


def disqualified(tournament: Tournament) -> set[int | None]:
    """Their starting numbers."""
    entries = tournament.entries.filter(player__in=admission.disqualified(tournament))
    return set(entries.values_list("number", flat=True))


def report(tournament: Tournament) -> str:
    """FIDE's report file: the rounds that count, and who sits out the next."""
    if tournament.table_size != 2:
        raise Refused("no_trf", _("FIDE's report file knows only tables of two. Take the CSV file instead."))
    counted = rounds_counted(tournament)
    names = {entry.number: entry.player.get_full_name() for entry in tournament.entries.select_related("player")}
    field = [replace(entrant, name=names[entrant.number]) for entrant in entrants(tournament, counted)]
    contents = trf.Report(
        tournament.name,
        tuple(field),
        sitting_out=sitting_out(tournament, counted + 1),
        tiebreaks=tuple(tournament.tiebreaks),
        **shape_of(tournament),
    )
    return trf.write_trf(contents, {each.entrant.number: each.rank for each in standings_of(tournament, field)})


def _results(rows: Iterable[_Row], odd: Mapping[int, Oddity]) -> dict[tuple[int, int], Result]:
    tables = defaultdict(list)
    for row in rows:
        tables[row.table].append(row)
    return {
        (row.number, row.round): _result(
            row, [other for other in table if other != row] if key else [], odd.get(key or 0)
        )
        for key, table in tables.items()
        for row in table
    }


def _result(row: _Row, others: list[_Row], oddity: Oddity | None) -> Result:
    outcome = Outcome(row.outcome)
    points = FIXED_POINTS.get(outcome, Fraction(0))
    if outcome == Outcome.PLAYED and not others:
        points = Fraction(row.total or 0)
    elif outcome == Outcome.PLAYED and row.place:
        points = place_points(row.place, [other.place or len(others) + 2 for other in others])
    remark, total = _remark_and_total(row, others, oddity) if oddity else (None, row.total)
    return Result(outcome, points, tuple(other.number for other in others), row.seat, total, remark)


def _remark_and_total(row: _Row, others: list[_Row], oddity: Oddity) -> tuple[Remark | None, int | None]:
    if row.outcome == Outcome.FORFEIT_LOSS and oddity.voided_by:
        return None if row.seat in oddity.voided_by else Remark.OPPONENT_ABSENT, row.total
    if row.outcome != Outcome.PLAYED:
        return Remark.RULED if oddity.is_ruled and row.outcome != Outcome.PENDING else None, row.total
    remark, total = oddity.left.get(row.seat, (None, row.total))
    if oddity.is_ruled:
        return Remark.RULED, total
    if remark is None and len(others) == 1 and others[0].seat in oddity.left:
        return _FOR_THE_OPPONENT[oddity.left[others[0].seat][0]], total
    return remark, total
