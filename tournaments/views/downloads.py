"""A tournament as a file: for a spreadsheet, or for another pairing program."""

from fractions import Fraction

from django.http import HttpRequest, HttpResponse
from django.utils import formats
from django.utils.text import slugify
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from tournaments import scores
from tournaments.files.cells import as_text
from tournaments.models import Tournament
from tournaments.scores import ledger
from tournaments.views.scoreboard import Row, tiebreaks_of
from tournaments.views.spreadsheets import csv_download, download


@require_safe
def spreadsheet(request: HttpRequest, tournament_id: int) -> HttpResponse:
    tournament = ledger.find_tournament(tournament_id)
    top_total = ledger.top_total(tournament)
    lines = (_line(Row(*line, top_total=top_total)) for line in scores.lines(tournament, scores.ranks(tournament)))
    return csv_download(_file_name(tournament, "csv"), [_headings(tournament, top_total), *lines])


@require_safe
def report(request: HttpRequest, tournament_id: int) -> HttpResponse:
    tournament = ledger.find_tournament(tournament_id)
    return download(_file_name(tournament, "trf"), "text/plain", ledger.report(tournament).encode())


def _file_name(tournament: Tournament, ending: str) -> str:
    return f"{slugify(tournament.name, allow_unicode=True) or tournament.pk}.{ending}"


def _headings(tournament: Tournament, top_total: int) -> list[str]:
    headings = [_("Place"), _("Number"), _("Player"), _("Name"), _("Points")]
    headings += [tiebreak["title"] for tiebreak in tiebreaks_of(tournament)]
    headings += [_("Of the top moves")] if top_total else []
    of_a_round = (_("Round {round} opponents"), _("Round {round} points"), _("Round {round} note"))
    rounds = range(1, ledger.rounds_on_show(tournament) + 1)
    return headings + [heading.format(round=number) for number in rounds for heading in of_a_round]


def _line(row: Row) -> list[object]:
    standing, player = row.standing, row.entry.player
    line: list[object] = [
        standing.rank,
        standing.entrant.number,
        as_text(player.username),
        as_text(player.get_full_name()),
    ]
    line += map(_number, (standing.points, *standing.tiebreaks.values()))
    line += [row.share] if row.share else []
    for cell in row.cells:
        # Without the sign, a spreadsheet takes three opponents for a date or for one long number.
        opponents = " ".join(f"#{number}" for number in cell.result.opponents)
        line += [opponents, cell.points and _number(cell.result.points), cell.note]
    return line


def _number(value: Fraction) -> str:
    return formats.number_format(f"{float(value):.4f}".rstrip("0").rstrip("."))
