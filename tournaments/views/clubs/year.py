"""A club's table for a year."""

from itertools import product

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from games.engine.length import LENGTH
from games.engine.rule_sets import NAMES
from games.lib.errors import NotFound
from games.notices.vocabulary import game_title
from games.views.access import viewer_of
from tournaments.clubs import solo_year
from tournaments.clubs.year import tables_for, this_year, years_played
from tournaments.visibility import find_club


@require_safe
def year_table(request: HttpRequest, slug: str, year: int | None = None) -> HttpResponse:
    viewer = viewer_of(request)
    club = find_club(slug, viewer)
    years = years_played(club, viewer) | solo_year.years_played(club, viewer) | {this_year()}
    year = this_year() if year is None else year
    if year not in years:
        raise NotFound("not_found", _("This club has no results from {year}.").format(year=year))
    tables = tables_for(club, year, viewer)
    context = {
        "club": club,
        "year": str(year),
        "years": [str(each) for each in sorted(years, reverse=True)],
        "tables": [(game_title(*kind), tables[kind]) for kind in product(NAMES, LENGTH.values) if kind in tables],
        "solo_lines": solo_year.table_for(club, year, viewer),
        "is_organiser": club.is_run_by(viewer),
    }
    return render(request, "tournaments/clubs/year.html", context)
