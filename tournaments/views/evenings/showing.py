"""What the room sees: the projector, and the paper on each table."""

from math import ceil
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from games.engine.grid import SCORING_SUMS
from games.engine.sheet import row_bonus
from games.lib.errors import NotFound
from games.views.access import viewer_of
from tournaments import scores
from tournaments.models import Round
from tournaments.scores import ledger
from tournaments.views.evenings.room import names_of, room_of
from tournaments.views.pages import PAGE_SIZE, page_of
from tournaments.views.scoreboard import rows_of
from tournaments.visibility import find_tournament

SHEET_ROWS = 20


@require_safe
def projector(request: HttpRequest, tournament_id: int) -> HttpResponse:
    """The tables while a round is played, and otherwise the standings, or those who have come."""
    tournament = find_tournament(tournament_id, viewer_of(request))
    context: dict[str, Any]
    if round_ := tournament.rounds.filter(state=Round.State.PLAYING).first():
        page = page_of(request, round_.tables.all(), ceil(PAGE_SIZE / tournament.table_size))
        tables, resting = room_of(round_, page)
        is_on_show = round_.number <= ledger.rounds_on_show(tournament)
        context = {"round": round_, "tables": tables, "resting": resting, "hides_totals": not is_on_show}
    elif tournament.current_round:
        page = page_of(request, scores.ranks(tournament))
        rows = rows_of(tournament, page)
        names = names_of(row.entry.player for row in rows)
        context = {"rows": [(row, names[row.entry.player_id]) for row in rows]}
    else:
        page = page_of(request, tournament.entries.select_related("player"))
        context = {"names": names_of(entry.player for entry in page).values()}
    return render(request, "tournaments/evenings/projector.html", context | {"tournament": tournament, "page": page})


@require_safe
def slips(request: HttpRequest, tournament_id: int, number: int) -> HttpResponse:
    return render(request, "tournaments/evenings/slips.html", _paper(request, tournament_id, number))


@require_safe
def score_sheets(request: HttpRequest, tournament_id: int, number: int) -> HttpResponse:
    blank = {"headings": SCORING_SUMS, "bonuses": [row_bonus(index) for index in range(SHEET_ROWS)]}
    context: dict[str, Any] = _paper(request, tournament_id, number) | blank
    context["has_crosses"] = bool(context["tournament"].rules.light_cells)
    return render(request, "tournaments/evenings/sheets.html", context)


def _paper(request: HttpRequest, tournament_id: int, number: int) -> dict[str, Any]:
    tournament = find_tournament(tournament_id, viewer_of(request))
    if not 1 <= number <= tournament.current_round:
        raise NotFound("not_found", _("Round {round} has not started.").format(round=number))
    round_ = tournament.rounds.get(number=number)
    return {"tournament": tournament, "round": round_, "tables": room_of(round_)[0]}
