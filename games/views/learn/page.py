"""The page of a step. The step and the move are in its address, and its controls are those of a game."""

from dataclasses import dataclass
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from games.engine.drawing import picture
from games.engine.notation import read_move, write_laid
from games.engine.pieces import Move
from games.engine.refusals import Refusal
from games.lib.errors import Refused
from games.notices.vocabulary import words_for
from games.views.game.choices import Scored, choices_among
from games.views.learn.steps import RULES, STEPS, Step


@dataclass(frozen=True)
class Attempt:
    """The engine's answer to typed text: a score, or a refusal."""

    move: Move = ()
    scored: Scored | None = None
    refusal: str = ""


@require_safe
def show(request: HttpRequest, number: int) -> HttpResponse:
    step, typed = _step(number), request.GET.get("move", "")
    attempt = _attempt(step, typed) if typed else Attempt()
    is_played = bool(typed) and "try" not in request.GET
    is_solved = is_played and bool(attempt.move) and step.is_met_by(attempt.move)
    context = _table(step, attempt, is_drawn=is_solved or (not is_played and attempt.scored is not None)) | {
        "step": step,
        "number": number,
        "count": len(STEPS),
        "solution": _written(read_move(step.solution)),
        "typed": typed,
        "refusal": attempt.refusal,
        "is_missed": is_played and not is_solved,
        "solved_by": _written(attempt.move) if is_solved else "",
        "sheet": attempt.scored.score.sheet if is_solved and attempt.scored else step.sheet,
    }
    return render(request, "games/learn/step.html", context)


@require_safe
def preview(request: HttpRequest, number: int) -> HttpResponse:
    attempt = _attempt(_step(number), request.GET.get("move", ""))
    context = {"tried": attempt.scored, "refusal": attempt.refusal}
    return render(request, "games/game/verdict.html", context, status=Refused.status if attempt.refusal else 200)


def _step(number: int) -> Step:
    if not 1 <= number <= len(STEPS):
        raise Http404
    return STEPS[number - 1]


def _attempt(step: Step, typed: str) -> Attempt:
    move: Move = ()
    try:
        move = read_move(typed)
        return Attempt(move, Scored(RULES.split(move), step.position.score(move), step.sheet))
    except Refusal as refusal:
        return Attempt(move, refusal=refusal.worded(_))


def _table(step: Step, attempt: Attempt, is_drawn: bool) -> dict[str, Any]:
    layout, offered = step.position.layout, list(step.offered_moves())
    drawn = attempt.move if is_drawn else ()
    return {
        "seen": {"layout": layout, "hand": step.hand},
        "words": words_for(RULES),
        "picture": picture(RULES, layout + RULES.split(drawn), {cell for cell, _number in drawn}),
        "tried": attempt.scored if is_drawn else None,
        # Where it can, the example of how to type gives no solution away.
        "example": _written(min(offered, key=step.is_met_by)),
        # The script would take a drawn move for part of the table.
        "choices": None if is_drawn else choices_among(RULES, offered),
    }


def _written(card: Move) -> str:
    return write_laid(card, get_language() or "en")
