"""The totals that an organiser types in for a real table."""

from collections.abc import Mapping, Sequence

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from games.engine import outcome
from games.lib.errors import Conflict, NotFound, Refused
from games.lib.text import one_line
from games.players.handles import handle_key
from games.players.models import Player
from games.visibility import LARGEST_ID
from tournaments import notices
from tournaments.actions import results, stepping
from tournaments.actions.locking import check_is_at_tables, lock, lock_as_organiser
from tournaments.clubs import noted_games
from tournaments.entrants import Outcome
from tournaments.models import Round, Sitting, Table, Tournament


@transaction.atomic
def enter_totals(
    tournament_id: int,
    organiser: Player,
    round_number: int,
    table_number: int,
    totals: Mapping[str, int | None],
    *,
    pair_next: bool = False,
) -> None:
    """`totals` go by player name, and None is for someone who did not play. Other totals later are a correction.

    With `pair_next`, a round's last result pairs the next round. Otherwise that waits for the organiser.
    """
    tournament = lock_as_organiser(tournament_id, organiser)
    check_is_at_tables(tournament)
    if tournament.status == Tournament.Status.CANCELLED:
        raise Conflict("tournament_over", _("This tournament is over."))
    table = find_table(tournament, round_number, table_number)
    sittings = list(table.sittings.select_related("entry__player").order_by("seat"))
    by_seat = _by_seat(table, sittings, totals)
    before, ranks = _written(table), _ranks(tournament)
    results.record_result(table, places_by(by_seat), by_seat)
    noted_games.follow_correction(table)
    if table.recorded_at and (after := _written(table)) != before:
        facts = {"round": round_number, "table": table_number, "before": before, "after": after}
        entry = tournament.log.create(act="retyped", organiser=organiser, facts=facts)
        # Everyone has had the final table by mail. In a match, the other club must hear of every change.
        if tournament.guest_club_id or (tournament.is_over and _ranks(tournament) != ranks):
            notices.tell_entrants(entry)
    if pair_next and table.round.state == Round.State.PLAYING:
        stepping.pair_now(lock(tournament.pk), timezone.now())


def find_table(tournament: Tournament, round_number: int, table_number: int) -> Table:
    if not 1 <= round_number <= tournament.current_round:
        raise NotFound("no_such_round", _("Round {round} has not started.").format(round=round_number))
    tables = Table.objects.filter(round__tournament=tournament, round__number=round_number).select_related("round")
    table = tables.filter(number=max(0, min(table_number, LARGEST_ID))).first()
    if table is None:
        sentence = _("Round {round} has no table {table}.")
        raise NotFound("no_such_table", sentence.format(round=round_number, table=table_number))
    return table


def places_by(totals: Sequence[int | None]) -> list[int | None]:
    """Equal totals share a place. Whoever has no total has none."""
    places = iter(outcome.places([total for total in totals if total is not None]))
    return [None if total is None else next(places) for total in totals]


def _by_seat(table: Table, sittings: list[Sitting], totals: Mapping[str, int | None]) -> list[int | None]:
    names = [sitting.entry.player.username for sitting in sittings]
    given = {handle_key(one_line(name)): total for name, total in totals.items()}
    if len(totals) != len(names) or set(given) != set(map(handle_key, names)):
        sentence = _("Give one total for each player at table {table}: {names}.")
        raise Refused("wrong_players", sentence.format(table=table.number, names=", ".join(names)))
    return [given[handle_key(name)] for name in names]


def _written(table: Table) -> list[str]:
    """As on a slip: + for a win without playing, and – for not playing."""
    signs: dict[str, str] = {Outcome.FORFEIT_WIN: "+", Outcome.FORFEIT_LOSS: "–"}
    return [signs.get(each.outcome, str(each.total)) for each in table.sittings.order_by("seat")]


def _ranks(tournament: Tournament) -> list[int | None]:
    return list(tournament.entries.values_list("rank", flat=True))
