"""A player's puzzles, and the page of one."""

from functools import partial
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from games.actions import puzzling
from games.history.reviews import puzzles
from games.history.reviews.models import Puzzle
from games.history.reviews.puzzles import MOST_HINTS, Problem
from games.hooks import Section
from games.lib.errors import Refused
from games.notices import puzzles as wording
from games.notices import story
from games.players.models import Player
from games.views.access import player_of
from games.views.game.choices import Scored
from games.views.refusals import with_refusal
from games.views.study.table import scored, table_context, typed_move, verdict
from games.visibility import find_game

MOST_LISTED = 30


@login_required
@require_safe
@never_cache
def overview(request: HttpRequest) -> HttpResponse:
    player = player_of(request)
    own = puzzles.puzzles_of(player).select_related("game").prefetch_related("game__seats__player")
    context = {
        "tally": puzzles.tally(player),
        "open": own.filter(state=Puzzle.State.OPEN)[:MOST_LISTED],
        "closed": own.exclude(state=Puzzle.State.OPEN).order_by("-closed_at", "-pk")[:MOST_LISTED],
    }
    return render(request, "games/study/puzzles.html", context)


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def puzzle(request: HttpRequest, game_id: int, number: int) -> HttpResponse:
    problem = _problem(request, game_id, number)
    if request.method != "POST":
        is_answered = not problem.puzzle.is_open and "again" not in request.GET
        return _page(request, problem, answer=scored(problem.view, problem.answer) if is_answered else None)
    if "hint" in request.POST:
        puzzling.take_hint(problem)
    elif "solution" in request.POST:
        puzzling.give_up(problem)
    else:
        return _attempt(request, problem, request.POST.get("move", ""))
    return redirect(problem.puzzle)


@login_required
@require_safe
@never_cache
def preview(request: HttpRequest, game_id: int, number: int) -> HttpResponse:
    return verdict(request, partial(scored, _problem(request, game_id, number).view))


def home_section(player: Player) -> Section | None:
    count = puzzles.open_puzzles(player).count()
    return Section("games/study/offer.html", wording.waiting(count)) if count else None


def _problem(request: HttpRequest, game_id: int, number: int) -> Problem:
    player = player_of(request)
    return puzzles.find_problem(player, find_game(game_id, player).pk, number)


def _attempt(request: HttpRequest, problem: Problem, typed: str) -> HttpResponse:
    try:
        move = typed_move(typed)
        if "try" in request.POST:
            return _page(request, problem, tried=scored(problem.view, move), typed=typed)
        score, is_solved = puzzling.attempt(problem, move)
    except Refused as refusal:
        return with_refusal(_page(request, problem, typed=typed, refusal=refusal.message), refusal)
    if not is_solved:
        return _page(request, problem, remark=wording.not_yet(problem, move, score))
    if not problem.puzzle.is_open:
        messages.success(request, _("Solved!"))
    return redirect(problem.puzzle)


def _page(
    request: HttpRequest, problem: Problem, answer: Scored | None = None, tried: Scored | None = None, **more: Any
) -> HttpResponse:
    puzzle = problem.puzzle
    following = puzzles.next_puzzle(player_of(request), puzzle.game_id, puzzle.number)
    context = table_context(problem.turn.before, answer or tried) | {
        "puzzle": puzzle,
        "task": wording.task(problem),
        "hints": wording.hints(problem),
        "has_hint": puzzle.is_open and puzzle.hints < MOST_HINTS,
        # The first legal move may be the solution.
        "example": story.spoken(problem.rules, problem.turn.move),
        "answer": answer and story.spoken(problem.rules, answer.cells),
        "sheet": answer.score.sheet if answer else problem.view.sheets[problem.view.seat],
        "following": None if following == puzzle else following,
    }
    return render(request, "games/study/puzzle.html", context | more)
