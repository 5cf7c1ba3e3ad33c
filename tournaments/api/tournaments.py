"""The routes for tournaments."""

from datetime import timedelta
from typing import Any

from django.http import HttpResponse
from django.utils.translation import gettext as _
from ninja import Field, Router, Schema, Status
from pydantic import AwareDatetime, StrictInt

from games.api.options import RulesBody
from games.api.root import PROBLEMS, Request, TextOnly
from games.lib.errors import Refused
from games.lib.limits.sizes import check_form_size
from games.visibility import visible_player
from tournaments import actions, scores
from tournaments.actions.opening import duplicate_warning
from tournaments.entrants import MOST_ENTRIES
from tournaments.formats import DEFAULT_FORMAT, OFFERED_FORMATS
from tournaments.models import Sitting, Tournament
from tournaments.pairing import MAX_SWISS_ENTRIES
from tournaments.scores import ledger
from tournaments.visibility import find_club

router = Router(tags=["tournaments"])


class NewTournament(RulesBody):
    club: str
    name: str
    rounds: int | None = Field(None, description="In a solo, its deals. Needed unless the field sets it: all at once.")
    all_at_once: bool = Field(False, description="For a round robin: all games start together, with one last day.")
    table_size: int | None = Field(None, description="By default 2, and in a solo 1.")
    repeats: str = Field("", description="For a solo: week or month, after which the next starts by itself.")
    duplicate: bool = False
    days_per_round: int | None = Field(None, description="By default 26 hours a move: 63 for two at cards.")
    system: str = Field(DEFAULT_FORMAT, description=f"One of: {', '.join(OFFERED_FORMATS)}.")
    venue: str = Field("post", description="post, or table for real tables, which have no games and no clocks.")
    tiebreaks: list[str] | None = None
    starts_at: AwareDatetime | None = None
    starts_by_itself: bool = Field(False, description="At `starts_at`, with no call of `/start`.")
    chosen: list[str] | None = Field(None, max_length=MOST_ENTRIES, description="The only members who may enter.")
    entries_close_at: AwareDatetime | None = None
    most_entries: int = Field(
        MOST_ENTRIES, description=f"The default is the system's limit: {MAX_SWISS_ENTRIES} in a Swiss."
    )
    most_byes: int = 1
    last_entry_round: int | None = None
    fixed_dates: bool = False
    review_pairings: bool = False


class NewEntry(Schema):
    player: str | None = None


class Correction(Schema):
    game: int = Field(gt=0, lt=2**63)
    places: list[int | None] = Field(description="In seat order. Null is for not played.")
    reason: str


class Totals(Schema):
    round: int = Field(gt=0, lt=2**31)
    table: int = Field(gt=0, lt=2**31)
    totals: dict[str, StrictInt | None] = Field(description="By name, for all at the table. Null is for not played.")


class Extension(Schema):
    player: str
    hours: int = Field(gt=0, le=10_000)
    reason: str


class TableState(Schema):
    game: int | None = Field(description="Null at a real table.")
    players: list[str]
    totals: dict[str, int | None] | None = Field(None, description="At a real table, once its result is on show.")


class RoundState(Schema):
    tables: list[TableState]
    byes: list[str]


class Dates(Schema):
    round: int
    starts_by: str
    ends_by: str


class StandingState(Schema):
    name: str
    points: float
    rank: int
    open: int = Field(0, description="Their games that have begun, and do not count yet.")
    share: float | None = Field(None, description="Once a solo has ended: the points over what the top moves score.")
    tiebreaks: dict[str, float] = {}


class TournamentState(Schema):
    id: int
    club: str
    name: str
    status: str
    venue: str
    system: str
    table_size: int
    all_at_once: bool
    round: int = Field(description="The last round that has started. 0 before the first.")
    rounds: list[RoundState] = Field(description="Those that have started.")
    calendar: list[Dates]
    standings: list[StandingState]
    warning: str = Field(description="In duplicate, if a table has nobody to be compared with. Otherwise empty.")


TOURNAMENT = {200: TournamentState, **PROBLEMS}


@router.post("/tournaments", response={201: TournamentState, **PROBLEMS})
def open_tournament(request: Request, body: NewTournament) -> Status[dict[str, Any]]:
    if body.rounds is None:
        if not body.all_at_once:
            raise Refused("invalid", _("“rounds” is missing."))
        body.rounds = 1
    plan = actions.Plan(
        **body.model_dump(exclude={"club", "duplicate", "fixed_dates", "review_pairings", *body.options()}),
        options=body.options(),
        is_duplicate=body.duplicate,
        has_fixed_dates=body.fixed_dates,
        reviews_pairings=body.review_pairings,
    )
    return Status(201, _state(actions.open_tournament(find_club(body.club, request.auth), request.auth, plan).pk))


@router.get("/tournaments/{int:tournament_id}", response=TOURNAMENT)
def show_tournament(request: Request, tournament_id: int) -> dict[str, Any]:
    return _state(tournament_id)


OPTIONAL_ENTRY = {"requestBody": {"content": {"application/json": {"schema": NewEntry.model_json_schema()}}}}


@router.post("/tournaments/{int:tournament_id}/entries", response=TOURNAMENT, openapi_extra=OPTIONAL_ENTRY)
def enter(request: Request, tournament_id: int) -> dict[str, Any]:
    """The caller enters, and so joins an open club. With `player`, an organiser enters a member, who is told."""
    name = player_in(request)
    if name is None or visible_player(name, request.auth) == request.auth:
        actions.enter(tournament_id, request.auth)
    else:
        actions.enter_member(tournament_id, request.auth, name)
    return _state(tournament_id)


def player_in(request: Request) -> str | None:
    """Read here, because a declared body would refuse the empty form with which some clients send nothing."""
    is_form = request.content_type == "multipart/form-data"
    if is_form or not request.body:
        check_form_size(request.POST.lists(), {})
        return request.POST.get("player")
    try:
        return NewEntry.model_validate(TextOnly().parse_body(request) or {}).player
    except ValueError, RecursionError:
        raise Refused("invalid", _("Send no body, or a JSON object whose “player” is a player's name.")) from None


@router.delete("/tournaments/{int:tournament_id}/entries", response=TOURNAMENT)
def withdraw(request: Request, tournament_id: int) -> dict[str, Any]:
    actions.withdraw(tournament_id, request.auth)
    return _state(tournament_id)


@router.post("/tournaments/{int:tournament_id}/byes/{int:round_number}", response=TOURNAMENT)
def ask_for_bye(request: Request, tournament_id: int, round_number: int) -> dict[str, Any]:
    actions.ask_for_bye(tournament_id, request.auth, round_number)
    return _state(tournament_id)


@router.post("/tournaments/{int:tournament_id}/start", response=TOURNAMENT)
def start(
    request: Request, tournament_id: int, rounds: int | None = None, allow_repeats: bool = False
) -> dict[str, Any]:
    """For organisers. At real tables the first round is in the answer. By post it appears within seconds."""
    actions.start(tournament_id, request.auth, rounds, allow_repeats)
    return _state(tournament_id)


@router.post("/tournaments/{int:tournament_id}/results", response=TOURNAMENT)
def enter_totals(request: Request, tournament_id: int, body: Totals) -> dict[str, Any]:
    """For organisers, at real tables. A round's last result pairs the next round. Send it again to correct it."""
    actions.enter_totals(tournament_id, request.auth, body.round, body.table, body.totals, pair_next=True)
    return _state(tournament_id)


@router.post("/tournaments/{int:tournament_id}/corrections", response=TOURNAMENT)
def correct(request: Request, tournament_id: int, body: Correction) -> dict[str, Any]:
    """For organisers."""
    actions.correct(tournament_id, request.auth, body.game, body.places, body.reason)
    return _state(tournament_id)


@router.post("/tournaments/{int:tournament_id}/extensions", response=TOURNAMENT)
def extend(request: Request, tournament_id: int, body: Extension) -> dict[str, Any]:
    """For organisers."""
    actions.extend(tournament_id, request.auth, body.player, timedelta(hours=body.hours), body.reason)
    return _state(tournament_id)


@router.get("/tournaments/{int:tournament_id}/trf", response={200: str, **PROBLEMS})
def report(request: Request, tournament_id: int) -> HttpResponse:
    """FIDE's tournament report file, as plain text, for tables of two."""
    return HttpResponse(ledger.report(ledger.find_tournament(tournament_id)), content_type="text/plain; charset=utf-8")


def _state(tournament_id: int) -> dict[str, Any]:
    tournament = ledger.find_tournament(tournament_id)
    return {
        "id": tournament.pk,
        "club": tournament.club.slug,
        "name": tournament.name,
        "status": tournament.status,
        "venue": tournament.venue,
        "system": tournament.system,
        "table_size": tournament.table_size,
        "all_at_once": tournament.all_at_once,
        "round": tournament.current_round,
        "rounds": _rounds(tournament),
        "calendar": [
            {"round": round_.number, "starts_by": round_.starts_by.isoformat(), "ends_by": round_.ends_by.isoformat()}
            for round_ in (tournament.rounds.all() if tournament.is_by_post else [])
        ],
        "standings": _standings(tournament),
        "warning": "" if tournament.is_over else duplicate_warning(tournament),
    }


def _rounds(tournament: Tournament) -> list[dict[str, Any]]:
    sittings = Sitting.objects.filter(round__tournament=tournament, round__number__lte=tournament.current_round)
    rows = sittings.order_by("table__number", "seat").values_list(
        "round__number", "table__number", "table__game", "table__recorded_at", "entry__player__username", "total"
    )
    rounds: list[dict[int | None, dict[str, Any]]] = [{} for _ in range(tournament.current_round)]
    on_show = ledger.rounds_on_show(tournament)
    for number, table_number, game, recorded_at, name, total in rows:
        table = rounds[number - 1].setdefault(table_number, {"game": game, "players": []})
        table["players"].append(name)
        if recorded_at and number <= on_show:
            table.setdefault("totals", {})[name] = total
    return [{"byes": tables.pop(None, {}).get("players", []), "tables": list(tables.values())} for tables in rounds]


def _standings(tournament: Tournament) -> list[dict[str, Any]]:
    if tournament.status == Tournament.Status.WAITING:
        names = tournament.entries.values_list("player__username", flat=True)
        return [{"name": name, "points": 0, "rank": 1} for name in names]
    still_open, top = ledger.open_games(tournament), ledger.top_total(tournament)
    return [
        {
            "name": standing.entrant.name,
            "points": float(standing.points),
            "rank": standing.rank,
            "open": still_open[standing.entrant.number],
            "share": float(standing.points / top) if top else None,
            "tiebreaks": {code: float(value) for code, value in standing.tiebreaks.items()},
        }
        for _entry, standing in scores.lines(tournament, scores.ranks(tournament))
    ]
