"""The routes for matches."""

from typing import Any

from ninja import Field, Router, Schema, Status
from pydantic import AwareDatetime, StrictInt

from games.api.options import RulesBody
from games.api.root import PROBLEMS, Request
from games.players.models import Player
from tournaments.matches import challenges, line_ups
from tournaments.matches.absences import warnings_for
from tournaments.matches.scorecard import scorecard
from tournaments.matches.terms import MOST_BOARDS, Terms
from tournaments.matches.visibility import find_match
from tournaments.visibility import find_club

router = Router(tags=["matches"])


class NewMatch(RulesBody):
    home: str = Field(description="The caller's club.")
    away: str
    boards: StrictInt
    duplicate: bool = Field(False, description="Cards only, on an even number of boards.")
    venue: str = Field("post", description="post, or table for real tables.")
    days: int | None = Field(None, description="By post. By default as for a tournament's round.")
    meets_at: AwareDatetime | None = Field(None, description="At real tables.")


class Side(Schema):
    club: str


class LineUp(Side):
    players: list[str] = Field(max_length=MOST_BOARDS, description="In board order.")


class BoardState(Schema):
    game: int | None = Field(description="Null at a real table.")
    players: list[str] = Field(description="In seat order.")


class MatchState(Schema):
    id: int
    status: str
    home: str
    away: str
    boards: int
    duplicate: bool
    venue: str
    lapses_at: str | None = Field(description="While it waits for a line-up.")
    line_ups: dict[str, list[str]] = Field(description="While it waits: of the clubs that the caller organises.")
    tournament: int | None = Field(description="From the start. Its routes take the totals of real tables.")
    tables: list[BoardState]
    score: dict[str, float]
    warning: str = Field(description="For a club's organisers: who of its line-up is away for too long.")


MATCH = {200: MatchState, **PROBLEMS}


@router.post("/matches", response={201: MatchState, **PROBLEMS})
def challenge_club(request: Request, body: NewMatch) -> Status[dict[str, Any]]:
    """For the organisers of `home`. The challenge lapses unless both line-ups are in within 14 days."""
    terms = Terms(body.boards, body.rules, body.options(), body.duplicate, body.venue, body.days, body.meets_at)
    match = challenges.challenge(find_club(body.home, request.auth), request.auth, body.away, terms)
    return Status(201, _state(match.pk, request.auth))


@router.get("/matches/{int:match_id}", response=MATCH)
def show_match(request: Request, match_id: int) -> dict[str, Any]:
    return _state(match_id, request.auth)


@router.post("/matches/{int:match_id}/line-up", response=MATCH)
def name_line_up(request: Request, match_id: int, body: LineUp) -> dict[str, Any]:
    """For that club's organisers. The second line-up starts the match, and its tables are in the answer."""
    line_ups.name_line_up(match_id, request.auth, body.club, body.players)
    return _state(match_id, request.auth)


@router.post("/matches/{int:match_id}/call-off", response=MATCH)
def call_match_off(request: Request, match_id: int, body: Side) -> dict[str, Any]:
    """For that club's organisers, before the start: declines the challenge, or withdraws it."""
    challenges.call_off(match_id, request.auth, body.club)
    return _state(match_id, request.auth)


def _state(match_id: int, viewer: Player) -> dict[str, Any]:
    match = find_match(match_id, viewer)
    card = scorecard(match)
    own = [club for club in match.clubs if match.is_waiting and club.is_run_by(viewer)]
    return {
        "id": match.pk,
        "status": match.status,
        "home": match.home.slug,
        "away": match.away.slug,
        "boards": match.boards,
        "duplicate": match.is_duplicate,
        "venue": match.venue,
        "lapses_at": match.lapses_at and match.lapses_at.isoformat(),
        "line_ups": {club.slug: [player.username for player in match.line_up(club)] for club in own},
        "tournament": match.tournament_id,
        "tables": [
            {"game": board.game_id, "players": [player.username for player in board.in_seat_order]}
            for board in card.boards
        ],
        "score": {club.slug: float(points) for club, points in zip(match.clubs, card.score, strict=True)},
        "warning": " ".join(warnings_for(viewer, match)),
    }
