"""What anyone can read of a league."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any, NamedTuple

from django.db.models import Case, QuerySet, When
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import formats, timezone
from django.utils.text import slugify
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from games.lib.errors import NotFound
from games.views.access import viewer_of
from tournaments.files.cells import as_text
from tournaments.leagues import roll, tables, wording
from tournaments.leagues.models import Division, League, LogEntry
from tournaments.leagues.visibility import find_league
from tournaments.models import MEMBERS, Entry, Membership
from tournaments.notices.parts import points_of
from tournaments.views.pages import LATEST_NEWS, page_of
from tournaments.views.spreadsheets import csv_download
from tournaments.visibility import visible_tournaments

DIVISIONS_A_PAGE = 12


class Line(NamedTuple):
    entry: Entry
    points: str
    next_level: int | None
    """None where nothing is decided, and for someone who does not play the next season."""


def frame(request: HttpRequest, league: League) -> dict[str, Any]:
    """What every page of a league says of it."""
    role = league.club.role_of(viewer_of(request))
    return {
        "league": league,
        "role": role,
        "is_member": role in MEMBERS,
        "needs_invitation": league.club.requires_invitation(viewer_of(request)),
        "is_organiser": role == Membership.Role.ORGANISER,
        "is_paused": league.is_paused(timezone.now()),
        "outlook": wording.outlook(league),
    }


@require_safe
def overview(request: HttpRequest, league_id: int) -> HttpResponse:
    viewer = viewer_of(request)
    league = find_league(league_id, viewer)
    newcomers = roll.staying(league).filter(level=None).select_related("player")
    context = {
        "is_in": roll.is_in(league, viewer),
        "newcomers": newcomers if league.goes_on else [],
        "seasons": _seasons(request, league),
        "terms": wording.terms(league),
        "news": _worded(_log_of(league)[:LATEST_NEWS]),
    }
    season = _season(request, league, league.season) if league.season else {}
    return render(request, "tournaments/leagues/overview.html", frame(request, league) | context | season)


@require_safe
def one_season(request: HttpRequest, league_id: int, number: int) -> HttpResponse:
    league = find_league(league_id, viewer_of(request))
    if not 1 <= number <= league.season:
        raise NotFound("not_found", _("Season {season} has not started.").format(season=number))
    context = _season(request, league, number) | {"seasons": _seasons(request, league)}
    return render(request, "tournaments/leagues/season.html", frame(request, league) | context)


@require_safe
def public_log(request: HttpRequest, league_id: int) -> HttpResponse:
    league = find_league(league_id, viewer_of(request))
    page = page_of(request, _log_of(league))
    context = {"page": page, "news": _worded(page)}
    return render(request, "tournaments/leagues/log.html", frame(request, league) | context)


@require_safe
def spreadsheet(request: HttpRequest, league_id: int) -> HttpResponse:
    viewer = viewer_of(request)
    league = find_league(league_id, viewer)
    rows: list[list[object]] = [[_("Season"), _("Division"), _("Place"), _("Player"), _("Name"), _("Points")]]
    for season in range(1, league.season + 1):
        entries = tables.entries_of(league, season).filter(tournament__in=visible_tournaments(viewer))
        for entry in entries.select_related("player", "tournament__division"):
            names = map(as_text, (entry.player.username, entry.player.get_full_name()))
            points = formats.number_format(f"{entry.points:g}")
            rows.append([season, entry.tournament.division.level, entry.rank, *names, points])
    return csv_download(f"{slugify(league.name, allow_unicode=True) or league.pk}.csv", rows)


def _season(request: HttpRequest, league: League, number: int) -> dict[str, Any]:
    """Its tables. If they fill several pages, the reader's own division comes first."""
    viewer = viewer_of(request)
    divisions = tables.divisions_of(league, number).filter(tournament__in=visible_tournaments(viewer))
    if viewer and divisions.count() > DIVISIONS_A_PAGE:
        own_first = Case(When(tournament__in=viewer.entries.values("tournament"), then=0), default=1)
        divisions = divisions.order_by(own_first, "level")
    page = page_of(request, divisions, DIVISIONS_A_PAGE)
    if number < league.season:
        following = tables.levels_in(league, number + 1)
    else:
        following = tables.next_levels(league) if league.goes_on else {}
    lines = defaultdict(list)
    entries = tables.entries_of(league, number).filter(tournament__in=[each.tournament_id for each in page])
    for entry in entries.select_related("player"):
        next_level = following.get(entry.player_id) if entry.rank else None
        lines[entry.tournament_id].append(Line(entry, points_of(entry), next_level))
    shown: list[tuple[Division, list[Line]]] = [(each, lines[each.tournament_id]) for each in page]
    return {"number": number, "page": page, "divisions": shown, "is_open": number == league.season and bool(following)}


def _seasons(request: HttpRequest, league: League) -> list[tuple[int, list[Entry]]]:
    """Each with its champions, the latest first."""
    winners = defaultdict(list)
    for entry in tables.champions(league).filter(tournament__in=visible_tournaments(viewer_of(request))):
        winners[entry.tournament.division.season].append(entry)
    return [(number, winners[number]) for number in range(league.season, 0, -1)]


def _log_of(league: League) -> QuerySet[LogEntry]:
    return league.log.select_related("organiser", "player").order_by("-pk")


def _worded(entries: Iterable[LogEntry]) -> list[tuple[LogEntry, str]]:
    return [(entry, wording.sentence(entry)) for entry in entries]
