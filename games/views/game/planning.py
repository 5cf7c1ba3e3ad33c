"""Leaving a move for one's next turn, with the controls that play one."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from games import actions
from games.actions.locking import seat_in_play
from games.actions.planning import check_can_plan
from games.engine.notation import read_move
from games.lib.errors import Refused, refusals_worded
from games.views.access import player_of
from games.views.game.choices import Scored, choices_among, example
from games.views.game.moves import turn_in
from games.views.game.page import at_table, game_page
from games.views.refusals import with_refusal
from games.visibility import Sight, find_game, sight


@login_required
@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def plan(request: HttpRequest, game_id: int) -> HttpResponse:
    player, typed, refusal = player_of(request), request.POST.get("move", ""), None
    if request.method == "POST" and "try" not in request.POST:
        try:
            actions.plan_move(game_id, player, typed, turn_in(request.POST) if "turn" in request.POST else None)
        except Refused as refused:
            refusal = refused
        else:
            messages.success(request, _("Your plan is saved."))
            return redirect("game", game_id)
    game = find_game(game_id, player)
    seat_in_play(game, player)
    try:
        check_can_plan(game, player)
    except Refused as refused:
        return game_page(request, game_id, typed, refused) if request.method == "POST" else redirect(game)
    seen, tried = sight(game, player), None
    if "try" in request.POST:
        try:
            tried = _scored(seen, typed)
        except Refused as refused:
            refusal = refused
    assert seen.view is not None
    legal = choices_among(seen.rules, seen.view.legal_moves())
    form = {"choices": None if tried else legal, "example": example(legal), "typed": typed}
    context = at_table(game, seen, tried) | form | {"refusal": refusal and refusal.message}
    page = render(request, "games/plan/table.html", context)
    return with_refusal(page, refusal) if refusal else page


@login_required
@never_cache
@require_safe
def preview(request: HttpRequest, game_id: int) -> HttpResponse:
    player = player_of(request)
    try:
        game = find_game(game_id, player)
        seat_in_play(game, player)
        tried = _scored(sight(game, player), request.GET.get("move", ""))
    except Refused as refusal:
        return render(request, "games/game/verdict.html", {"refusal": refusal.message}, status=refusal.status)
    return render(request, "games/game/verdict.html", {"tried": tried})


@login_required
def drop(request: HttpRequest, game_id: int) -> HttpResponse:
    if request.method == "POST":
        try:
            had_plan = actions.drop_plan(game_id, player_of(request))
        except Refused as refusal:
            return game_page(request, game_id, refusal=refusal)
        messages.info(request, _("Your plan is dropped.") if had_plan else _("You have no plan in this game."))
    return redirect("game", game_id)


def _scored(seen: Sight, typed: str) -> Scored:
    assert seen.view is not None and seen.own_seat is not None
    with refusals_worded():
        move = read_move(typed)
        score = seen.view.score(move)
    return Scored(seen.rules.split(move), score, seen.own_seat.sheet)
