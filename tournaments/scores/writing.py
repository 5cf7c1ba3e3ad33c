"""From sittings to stored standings."""

from collections.abc import Collection, Mapping, Sequence

from django.db import transaction

from tournaments import standings
from tournaments.entrants import Entrant
from tournaments.models import Entry, StandingRow, Tournament
from tournaments.scores import columns, ledger
from tournaments.standings import TIEBREAKS, Working

_CONTENT = ("sort_key", "results", "totals", "workings")
_MORE_THAN_ANY_SCORE = 10**6


def store(tournament: Tournament) -> None:
    """Everyone's row, for when the rounds on show have changed. Needs the tournament's lock."""
    field = ledger.entrants(tournament, ledger.rounds_on_show(tournament))
    _save(tournament, field, standings.workings(field, tournament.tiebreaks, **ledger.shape_of(tournament)))


def store_around(tournament: Tournament, numbers: Collection[int]) -> None:
    """The rows that new results of these starting numbers can change. Needs the tournament's lock.

    With local tie-breaks those are their own and their opponents', however large the field is.
    """
    if not numbers:
        return
    if not all(TIEBREAKS[code].is_local for code in tournament.tiebreaks):
        store(tournament)
        return
    rounds = ledger.rounds_on_show(tournament)
    affected = ledger.with_opponents(tournament, rounds, numbers)
    field = ledger.entrants(tournament, rounds, only=ledger.with_opponents(tournament, rounds, affected))
    worked = standings.workings(field, tournament.tiebreaks, only=affected, **ledger.shape_of(tournament))
    _save(tournament, field, worked)


def store_ranks(tournament: Tournament) -> None:
    """Each entry's rank and points after the rounds that count. Needs the tournament's lock."""
    entries, is_unranked = {entry.number: entry for entry in tournament.entries.all()}, ledger.has_no_winner(tournament)
    for standing in ledger.standings_of(tournament, ledger.entrants(tournament, ledger.rounds_counted(tournament))):
        entry = entries[standing.entrant.number]
        entry.rank, entry.points = None if is_unranked else standing.rank, float(standing.points)
    Entry.objects.bulk_update(entries.values(), ["rank", "points"], batch_size=200)


def store_missing() -> None:
    """For tournaments from a release that stored no standings."""
    without = Entry.objects.filter(standing=None).exclude(number=None)
    for pk in sorted(set(without.values_list("tournament", flat=True))):
        with transaction.atomic():
            tournament = Tournament.objects.select_for_update(no_key=True).get(pk=pk)
            store(tournament)
            if tournament.status == Tournament.Status.FINISHED:
                store_ranks(tournament)


def _save(tournament: Tournament, field: Sequence[Entrant], worked: Mapping[int, Mapping[str, Working]]) -> None:
    """Writes only the rows that differ."""
    entries = tournament.entries.filter(number__in=list(worked))
    known = entries.values_list("number", "pk", *(f"standing__{column}" for column in _CONTENT))
    entrants, changed = {entrant.number: entrant for entrant in field}, []
    disqualified = ledger.disqualified(tournament)
    for number, entry_id, *stored in known:
        content = _content(entrants[number], worked[number], is_last=number in disqualified)
        if [content[column] for column in _CONTENT] != stored:
            changed.append(StandingRow(entry_id=entry_id, tournament=tournament, number=number, **content))
    StandingRow.objects.bulk_create(
        changed, batch_size=200, update_conflicts=True, unique_fields=["entry"], update_fields=_CONTENT
    )


def _content(entrant: Entrant, workings: Mapping[str, Working], *, is_last: bool) -> dict[str, object]:
    points = entrant.points
    return {
        "sort_key": columns.sort_key(points - _MORE_THAN_ANY_SCORE * is_last, workings),
        "results": [columns.write_result(result) for result in entrant.results],
        "totals": [str(points), *(str(working.total) for working in workings.values())],
        "workings": {code: columns.write_working(working) for code, working in workings.items()},
    }
