"""Short ways through an event at real tables."""

from tournaments import actions
from tournaments.models import Sitting, Table


def names_at(tournament, round_number, table_number):
    seats = Sitting.objects.filter(round__tournament=tournament, round__number=round_number, table__number=table_number)
    return list(seats.order_by("seat").values_list("entry__player__username", flat=True))


def type_round(tournament, organiser):
    """At each open table the first seat wins with 130, and each later seat has 10 fewer."""
    for table in Table.objects.filter(round__tournament=tournament, recorded_at=None).select_related("round"):
        names = names_at(tournament, table.round.number, table.number)
        totals = {name: 130 - 10 * seat for seat, name in enumerate(names)}
        actions.enter_totals(tournament.pk, organiser, table.round.number, table.number, totals)
