"""What `games/game/turn.html` needs to take a move in a position that belongs to no running game."""

from collections.abc import Callable
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from games.engine.drawing import picture
from games.engine.notation import read_move
from games.engine.pieces import Laid, Move
from games.engine.position import Position, SeatView
from games.lib.errors import Refused, refusals_worded
from games.notices.vocabulary import words_for
from games.views.game.choices import Scored, choices_among, example


def scored(view: SeatView, move: Move) -> Scored:
    """Raises `Refused`."""
    with refusals_worded():
        return Scored(view.rules.split(move), view.score(move), view.sheets[view.seat])


def typed_move(typed: str) -> Move:
    with refusals_worded():
        return read_move(typed)


def table_context(position: Position, tried: Scored | None = None, latest: Move = ()) -> dict[str, Any]:
    """A tried move is drawn into the layout. The script would take it for part of the table, so it gets no choices."""
    laid: tuple[Laid, ...] = tried.pieces if tried else ()
    context: dict[str, Any] = {
        "words": words_for(position.rules),
        "picture": picture(position.rules, position.layout + laid, dict(tried.cells if tried else latest)),
        "tried": tried,
    }
    if position.to_move is not None:
        legal = choices_among(position.rules, position.legal_moves())
        context["seen"] = {"layout": position.layout, "hand": position.hands[position.to_move]}
        context |= {"example": example(legal), "choices": None if tried else legal}
    return context


def verdict(request: HttpRequest, judge: Callable[[Move], Scored]) -> HttpResponse:
    """The part of the page that says what a move would score, or why it would be refused."""
    try:
        tried = judge(typed_move(request.GET.get("move", "")))
    except Refused as refusal:
        return render(request, "games/game/verdict.html", {"refusal": refusal.message}, status=refusal.status)
    return render(request, "games/game/verdict.html", {"tried": tried})
