"""The routes for games."""

from typing import Any

from django.utils import timezone
from django.utils.translation import gettext as _
from ninja import Field, Router, Schema, Status

from games import actions
from games.actions.reaching import note_seen
from games.api.options import RulesBody
from games.api.root import PROBLEMS, Request
from games.clocks.outages.grace import grace_end
from games.engine.notation import write_move
from games.engine.pieces import piece_name
from games.engine.top import share
from games.lib.errors import Refused
from games.models import Game
from games.players.models import Player
from games.visibility import find_game, find_hidden_invitee_ids, published_record, sight, visible_games

router = Router(tags=["games"])


class Challenge(RulesBody):
    opponents: list[str] = Field([], description="Player names, bots or e-mail addresses.")
    open_seats: int = Field(0, ge=0, le=5)
    hours_per_move: float = 48
    bank_hours: float = 0
    public: bool = True
    solo: bool = Field(False, description="A game with one seat and no clock. It takes no opponents.")


class Play(Schema):
    turn: int
    move: str


class Gift(Schema):
    hours: int


class Tops(Schema):
    total: int = Field(description="What the top moves have scored so far.")
    share: int | None = Field(description="The player's total in per cent of that.")
    last: str | None = Field(description="The one that was laid in the place of the last move.")


class GameState(Schema):
    id: int
    rules: str
    status: str
    players: list[str | None] = Field(description="In seat order. Null for an open seat or an invited address.")
    turn: int
    to_move: str | None
    deadline: str | None = Field(json_schema_extra={"format": "date-time"})
    grace_until: str | None = Field(
        description="While the deadline has passed and a move still counts, because replies could not reach us.",
        json_schema_extra={"format": "date-time"},
    )
    totals: list[int]
    places: list[int | None]
    hand: list[str] | None = Field(description='The caller\'s own: cards like "3/5", or tiles like "3".')
    bag: int | None = Field(description="How many tiles are left to draw. Null without a bag, and before the start.")
    cells: dict[str, int]
    round: int
    seed_hash: str
    top_moves: Tops | None = Field(description="Null unless it is a solo.")


class GameList(Schema):
    games: list[GameState]


class LegalMoves(Schema):
    moves: list[str]


GAME = {200: GameState, **PROBLEMS}


def state(game: Game, viewer: Player, hidden_ids: set[int] | None = None) -> dict[str, Any]:
    note_seen([game], viewer, timezone.now())
    seen = sight(game, viewer, hidden_ids)
    return {
        "id": seen.id,
        "rules": seen.rules.name,
        "status": seen.status,
        "players": [seat.name or None for seat in seen.seats],
        "turn": seen.turn,
        "to_move": seen.to_move and seen.to_move.name,
        "deadline": seen.deadline and seen.deadline.isoformat(),
        "grace_until": grace.isoformat() if (grace := grace_end(seen.deadline)) else None,
        "totals": [seat.sheet.total for seat in seen.seats],
        "places": [seat.place for seat in seen.seats],
        "hand": None if seen.hand is None else list(map(piece_name, seen.hand)),
        "bag": seen.bag,
        "cells": {str(cell): number for laid in seen.layout for cell, number in laid},
        "round": seen.round,
        "seed_hash": seen.seed_hash,
        "top_moves": _tops(game, seen.seats[0].sheet.total, seen.top_sheet.total) if seen.top_sheet else None,
    }


def _tops(game: Game, total: int, top_total: int) -> dict[str, Any]:
    last = next(iter(game.moves.filter(turn=game.turn - 1).values_list("top", flat=True)), None)
    return {"total": top_total, "share": share(total, top_total), "last": last}


@router.post("/games", response={201: GameState, **PROBLEMS})
def challenge(request: Request, body: Challenge) -> Status[dict[str, Any]]:
    """The game starts when all have accepted. Bots accept at once, and a solo starts at once."""
    terms = actions.Terms(body.rules, body.hours_per_move, body.bank_hours, body.public, body.options())
    if body.solo and (body.opponents or body.open_seats):
        raise Refused("player_count", _("A solo has no opponents and no open seats."))
    if body.solo:
        return Status(201, state(actions.start_solo(request.auth, terms), request.auth))
    return Status(201, state(actions.challenge(request.auth, body.opponents, terms, body.open_seats), request.auth))


@router.get("/games", response={200: GameList, **PROBLEMS})
def my_games(request: Request) -> dict[str, Any]:
    """The caller's games that wait or run."""
    games = visible_games(request.auth).filter(seats__player=request.auth, ended_at=None).order_by("pk")
    games = games.prefetch_related("seats__player")
    hidden_ids = find_hidden_invitee_ids(games, request.auth)
    return {"games": [state(game, request.auth, hidden_ids) for game in games]}


@router.get("/games/{int:game_id}", response=GAME)
def show_game(request: Request, game_id: int) -> dict[str, Any]:
    return state(find_game(game_id, request.auth), request.auth)


@router.post("/games/{int:game_id}/accept", response=GAME)
def accept(request: Request, game_id: int) -> dict[str, Any]:
    """Takes the caller's own seat, or an open one."""
    return state(actions.accept(game_id, request.auth), request.auth)


@router.post("/games/{int:game_id}/decline", response=GAME)
def decline(request: Request, game_id: int) -> dict[str, Any]:
    return state(actions.decline(game_id, request.auth), request.auth)


@router.post("/games/{int:game_id}/cancel", response=GAME)
def cancel(request: Request, game_id: int) -> dict[str, Any]:
    return state(actions.cancel(game_id, request.auth), request.auth)


@router.post("/games/{int:game_id}/resign", response=GAME)
def resign(request: Request, game_id: int) -> dict[str, Any]:
    return state(actions.resign(game_id, request.auth), request.auth)


@router.post("/games/{int:game_id}/give-time", response=GAME)
def give_time(request: Request, game_id: int, body: Gift) -> dict[str, Any]:
    """In a friendly game: to the opponent who is to move, or on one's own turn to each."""
    actions.give_time(game_id, request.auth, body.hours)
    return state(find_game(game_id, request.auth), request.auth)


@router.post("/games/{int:game_id}/forgive", response=GAME)
def forgive(request: Request, game_id: int) -> dict[str, Any]:
    """In a friendly game: the opponent who last ran out of time plays on."""
    actions.forgive(game_id, request.auth)
    return state(find_game(game_id, request.auth), request.auth)


@router.get("/games/{int:game_id}/legal-moves", response={200: LegalMoves, **PROBLEMS})
def legal_moves(request: Request, game_id: int) -> dict[str, Any]:
    """For the player to move only."""
    game = find_game(game_id, request.auth)
    note_seen([game], request.auth, timezone.now())
    return {"moves": list(map(write_move, sight(game, request.auth).legal_moves()))}


@router.post("/games/{int:game_id}/moves", response=GAME)
def play_move(request: Request, game_id: int, body: Play) -> dict[str, Any]:
    """`turn` names the move to be made, so that a request that is sent twice plays once."""
    return state(actions.play_move(game_id, request.auth, body.turn, body.move), request.auth)


@router.get("/games/{int:game_id}/record", response={200: dict[str, Any], **PROBLEMS})
def record(request: Request, game_id: int) -> dict[str, Any]:
    """Once the game is over and revealed."""
    return published_record(find_game(game_id, request.auth))
