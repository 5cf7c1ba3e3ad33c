"""What anyone can read of a tournament. Only the page for printing reads more rows in a larger field."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from math import ceil
from typing import Any

from django.core.paginator import Page, Paginator
from django.db.models import Case, QuerySet, When
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from games.engine.miniature import Miniature
from games.history.ratings.models import Rating
from games.history.ratings.reading import ratings_of
from games.lib.errors import NotFound
from games.notices.story import spoken
from games.players.models import Player
from games.views import listing
from games.views.access import viewer_of
from games.visibility import LARGEST_ID, visible_games
from tournaments import scores
from tournaments.actions.entries import why_no_entry
from tournaments.models import MEMBERS, Entry, LogEntry, Membership, Round, Tournament
from tournaments.notices import log, wording
from tournaments.scores import finds, ledger
from tournaments.standings import write_points
from tournaments.views.own_part import own_part
from tournaments.views.scoreboard import Row, as_rows, entries_by_number, rows_of, tiebreaks_of
from tournaments.views.tables import Seating, seating

PAGE_SIZE = 100
"""In players, or entries of the log."""
LATEST_NEWS = 3


def frame(request: HttpRequest, tournament: Tournament) -> dict[str, Any]:
    """What every page of a tournament says of it."""
    roles = {club.role_of(viewer_of(request)) for club in tournament.clubs}
    return {
        "tournament": tournament,
        "rounds": list(tournament.rounds.all()),
        "is_organiser": Membership.Role.ORGANISER in roles,
        "is_member": not roles.isdisjoint(MEMBERS),
        "is_paused": tournament.is_paused(timezone.now()) and not tournament.is_over,
        "shown_rounds": range(1, ledger.rounds_on_show(tournament) + 1),
        "tiebreaks": tiebreaks_of(tournament),
    }


def page_of(request: HttpRequest, items: Sequence[Any] | QuerySet[Any, Any], size: int | None = None) -> Page[Any]:
    return Paginator(items, size or PAGE_SIZE).get_page(request.GET.get("page"))


def page_of_tables(request: HttpRequest, tournament: Tournament, round_: Round) -> tuple[Page[Any], Seating]:
    """The reader's own table or bye comes first. The other byes follow the last table."""
    viewer = viewer_of(request)
    own = list(round_.sittings.filter(entry__in=tournament.entries.filter(player=viewer))) if viewer else []
    own_first = Case(When(pk__in=[sitting.table_id for sitting in own], then=0), default=1)
    page = page_of(request, round_.tables.order_by(own_first, "number"), ceil(PAGE_SIZE / tournament.table_size))
    own_bye = [sitting for sitting in own if sitting.table_id is None]
    return page, seating(tournament, round_, page, own_bye if page.has_next() else round_.sittings.filter(table=None))


@require_safe
def overview(request: HttpRequest, tournament_id: int) -> HttpResponse:
    tournament, viewer = ledger.find_tournament(tournament_id), viewer_of(request)
    if tournament.guest_club_id:
        return redirect(tournament)
    context, page = frame(request, tournament), page_of(request, scores.ranks(tournament))
    if page and not _is_sealed(tournament):
        context["rows"] = _with_own_row(tournament, rows_of(tournament, page), viewer)
    else:
        page = page_of(request, tournament.entries.select_related("player"))
        context |= {"rows": [], "entries": _with_ratings(tournament, page)}
    context |= {
        "own": own_part(tournament, context["rounds"], viewer),
        "why_no_entry": why_no_entry(tournament, viewer, timezone.now()),
        "needs_invitation": tournament.club.requires_invitation(viewer),
        "has_no_winner": ledger.has_no_winner(tournament),
        "terms": wording.terms(tournament),
        "page": page,
        "news": latest_news(tournament),
    }
    return render(request, "tournaments/overview.html", context)


@require_safe
def one_round(request: HttpRequest, tournament_id: int, number: int) -> HttpResponse:
    tournament = ledger.find_tournament(tournament_id)
    if not 1 <= number <= tournament.current_round:
        raise NotFound("not_found", _("Round {round} has not started.").format(round=number))
    round_ = tournament.rounds.get(number=number)
    page, seated = page_of_tables(request, tournament, round_)
    top_moves = [(spoken(tournament.rules, tally.turn.placed), tally) for tally in finds.tallies(round_)]
    context = {"round": round_, "seating": seated, "page": page, "top_moves": top_moves}
    miniatures = {"miniatures": _miniatures(seated, viewer_of(request))}
    return render(request, "tournaments/round.html", frame(request, tournament) | context | miniatures)


@require_safe
def crosstable(request: HttpRequest, tournament_id: int) -> HttpResponse:
    tournament = ledger.find_tournament(tournament_id)
    page = page_of(request, scores.ranks(tournament).order_by("number"))
    context = {"page": page, "rows": rows_of(tournament, page)}
    return render(request, "tournaments/crosstable.html", frame(request, tournament) | context)


@require_safe
def printable(request: HttpRequest, tournament_id: int) -> HttpResponse:
    tournament = ledger.find_tournament(tournament_id)
    rows = [] if _is_sealed(tournament) else rows_of(tournament)
    context = {
        "rows": rows,
        "entries": [] if rows else _with_ratings(tournament, tournament.entries.select_related("player")),
        "terms": wording.terms(tournament),
        "now": timezone.now(),
    }
    return render(request, "tournaments/print.html", frame(request, tournament) | context)


@require_safe
def tiebreak(request: HttpRequest, tournament_id: int, number: int, code: str) -> HttpResponse:
    tournament = ledger.find_tournament(tournament_id)
    context = frame(request, tournament)
    entry = tournament.entries.filter(number=min(number, LARGEST_ID)).select_related("player", "standing").first()
    if code not in tournament.tiebreaks or entry is None:
        raise NotFound("not_found", _("This tournament has no such player or tie-break."))
    working = scores.working_of(entry, code)
    entries = entries_by_number(tournament, {opponent for term in working.terms for opponent in term.opponents})
    context |= {
        "entry": entry,
        "tiebreak": context["tiebreaks"][tournament.tiebreaks.index(code)],
        "total": write_points(working.total),
        "note": working.note and _(working.note),
        "terms": [
            {
                "round": term.round,
                "opponents": [entries[opponent].player for opponent in term.opponents],
                "tally": term.tally,
                "comparisons": [
                    (entries[each.number].player, _signed(each.own_margin), _signed(each.their_margin))
                    for each in (term.tally.closest if term.tally else ())
                ],
                "note": term.note and _(term.note),
                "factors": " × ".join(map(write_points, term.factors)),
                "value": write_points(term.value),
                "is_cut": term.cut,
            }
            for term in working.terms
        ],
    }
    return render(request, "tournaments/tiebreak.html", context)


@require_safe
def public_log(request: HttpRequest, tournament_id: int) -> HttpResponse:
    tournament = ledger.find_tournament(tournament_id)
    page = page_of(request, _log_of(tournament))
    context = {"page": page, "news": _worded(tournament, page)}
    return render(request, "tournaments/log.html", frame(request, tournament) | context)


def latest_news(tournament: Tournament) -> list[tuple[LogEntry, str]]:
    return _worded(tournament, _log_of(tournament)[:LATEST_NEWS])


def _is_sealed(tournament: Tournament) -> bool:
    """Its standings would show everyone in first place, with no points."""
    return tournament.format.is_self_paced and not tournament.is_over


def _miniatures(seated: Seating, viewer: Player | None) -> dict[int, Miniature | None]:
    """By game. Not for solos, whose tables are all alike."""
    shown = [table.game_id for table in seated.tables if table.game_id and seated.has_results and len(table.chairs) > 1]
    return {row.seen.id: row.table for row in listing.rows(visible_games(viewer).filter(pk__in=shown), viewer)}


def _signed(margin: Fraction | None) -> str:
    return "" if margin is None else ("+" if margin > 0 else "") + write_points(margin)


def _log_of(tournament: Tournament) -> QuerySet[LogEntry]:
    """Newest first. A swap names pairings, so it waits for its round to start."""
    swaps = tournament.log.filter(act="swapped", facts__round__gt=tournament.current_round)
    return tournament.log.exclude(pk__in=swaps).select_related("organiser").order_by("-pk")


def _worded(tournament: Tournament, entries: Iterable[LogEntry]) -> list[tuple[LogEntry, str]]:
    on_show = ledger.rounds_on_show(tournament)
    return [(entry, log.sentence(entry, on_show)) for entry in entries]


def _with_own_row(tournament: Tournament, rows: list[Row], viewer: Player | None) -> list[Row]:
    """The reader's own line is on every page."""
    if viewer and all(row.entry.player != viewer for row in rows) and (own := scores.line_of(tournament, viewer)):
        return sorted([*rows, *as_rows(tournament, [own])], key=lambda row: (row.standing.rank, row.entry.number))
    return rows


def _with_ratings(tournament: Tournament, entries: Iterable[Entry]) -> list[tuple[Entry, Rating | None]]:
    entries = list(entries)
    ratings = ratings_of((entry.player_id for entry in entries), tournament.rules_name)
    return [(entry, ratings.get(entry.player_id)) for entry in entries]
