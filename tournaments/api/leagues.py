"""The routes for leagues."""

from typing import Any

from django.utils import timezone
from ninja import Field, Router, Schema, Status

from games.api.options import RulesBody
from games.api.root import PROBLEMS, Request
from games.visibility import visible_player
from tournaments.api.tournaments import OPTIONAL_ENTRY, player_in
from tournaments.leagues import joining, organising, roll, tables
from tournaments.leagues.plan import LARGEST_DIVISION, LONGEST_BREAK, LeaguePlan
from tournaments.leagues.visibility import find_league
from tournaments.visibility import find_club

router = Router(tags=["leagues"])


class NewLeague(RulesBody):
    club: str
    name: str
    division_size: int = Field(LeaguePlan.division_size, description=f"The most players: 2 to {LARGEST_DIVISION}.")
    promoted: int | None = Field(None, description="Up to half of a division. By default 2, or 1 in those under 4.")
    break_days: int = Field(LeaguePlan.break_days, description=f"Between seasons: 0 to {LONGEST_BREAK}.")


class Placement(Schema):
    player: str
    division: int | None = Field(description="For the next season, from 1. Null leaves it to the results again.")
    reason: str


class LeagueState(Schema):
    id: int
    club: str
    name: str
    status: str
    season: int = Field(description="The last that has started. 0 before the first.")
    divisions: list[int] = Field(description="That season's tournaments, the top one first.")
    seasons: list[list[int]] = Field(description="The same for every season, from the first.")
    next_season_at: str | None = Field(description="Known only in a break.")
    paused: bool
    players: list[str] = Field(description="Those who are in for the next season.")
    champions: dict[int, list[str]] = Field(description="By season.")


LEAGUE = {200: LeagueState, **PROBLEMS}


@router.post("/leagues", response={201: LeagueState, **PROBLEMS})
def open_league(request: Request, body: NewLeague) -> Status[dict[str, Any]]:
    plan = LeaguePlan(**body.model_dump(exclude={"club", *body.options()}), options=body.options())
    league = organising.open_league(find_club(body.club, request.auth), request.auth, plan)
    return Status(201, show_league(request, league.pk))


@router.get("/leagues/{int:league_id}", response=LEAGUE)
def show_league(request: Request, league_id: int) -> dict[str, Any]:
    league = find_league(league_id, request.auth)
    seasons: list[list[int]] = [[] for _ in range(league.season)]
    for season, tournament in league.divisions.filter(season__lte=league.season).values_list("season", "tournament"):
        seasons[season - 1].append(tournament)
    champions: dict[int, list[str]] = {}
    for season, name in tables.champions(league).values_list("tournament__division__season", "player__username"):
        champions.setdefault(season, []).append(name)
    return {
        "id": league.pk,
        "club": league.club.slug,
        "name": league.name,
        "status": league.status,
        "season": league.season,
        "divisions": seasons[-1] if seasons else [],
        "seasons": seasons,
        "next_season_at": league.next_start and league.next_start.isoformat(),
        "paused": league.is_paused(timezone.now()),
        "players": list(roll.staying(league).values_list("player__username", flat=True)),
        "champions": champions,
    }


@router.post("/leagues/{int:league_id}/entries", response=LEAGUE, openapi_extra=OPTIONAL_ENTRY)
def join_league(request: Request, league_id: int) -> dict[str, Any]:
    """The caller plays from the next season on, and so joins an open club. With `player`, an organiser enters one."""
    name = player_in(request)
    if name is None or visible_player(name, request.auth) == request.auth:
        joining.join(league_id, request.auth)
    else:
        joining.enter_member(league_id, request.auth, name)
    return show_league(request, league_id)


@router.delete("/leagues/{int:league_id}/entries", response=LEAGUE)
def leave_league(request: Request, league_id: int) -> dict[str, Any]:
    """From the next season on. Games that have begun go on."""
    joining.leave(league_id, request.auth)
    return show_league(request, league_id)


@router.post("/leagues/{int:league_id}/start", response=LEAGUE)
def start_league(request: Request, league_id: int) -> dict[str, Any]:
    """For organisers. The divisions are in the answer, and their games appear within seconds."""
    organising.start(league_id, request.auth)
    return show_league(request, league_id)


@router.post("/leagues/{int:league_id}/placements", response=LEAGUE)
def move_in_league(request: Request, league_id: int, body: Placement) -> dict[str, Any]:
    """For organisers."""
    organising.move(league_id, request.auth, body.player, body.division, body.reason)
    return show_league(request, league_id)
