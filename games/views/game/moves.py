"""Playing a move from the page, and trying one first."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games import actions
from games.engine.notation import read_move
from games.lib.errors import Conflict, Refused
from games.notices import story
from games.players.models import Player
from games.views.access import player_of, viewer_of
from games.views.game.choices import Scored
from games.views.game.page import game_page
from games.visibility import Sight, find_game, sight

LONGEST_TURN_NUMBER = 6


@login_required
@never_cache
def move(request: HttpRequest, game_id: int) -> HttpResponse:
    if request.method != "POST":
        # Someone who had to log in first, or who reopens the page of a refusal, comes here by GET.
        return redirect("game", game_id)
    player, typed = player_of(request), request.POST.get("move", "")
    try:
        turn = turn_in(request.POST)
        if "try" in request.POST:
            return game_page(request, game_id, typed, tried=_tried(game_id, player, turn, typed))
        game = actions.play_move(game_id, player, turn, typed, on_page=True)
    except Refused as refusal:
        return game_page(request, game_id, typed, refusal)
    # A solo's page says it by itself, beside the top move.
    if not game.is_solo:
        earned = story.earned_by(game.rules, game.moves.get(turn=turn))
        messages.success(request, _("Your move is played: {earnings}.").format(earnings=earned))
    return redirect("game", game_id)


@require_safe
@never_cache
def preview(request: HttpRequest, game_id: int) -> HttpResponse:
    """The part of the page that says what a move would score, or why it would be refused."""
    try:
        tried = _tried(game_id, viewer_of(request), turn_in(request.GET), request.GET.get("move", ""))
    except Refused as refusal:
        return render(request, "games/game/verdict.html", {"refusal": refusal.message}, status=refusal.status)
    return render(request, "games/game/verdict.html", {"tried": tried})


def _tried(game_id: int, viewer: Player | None, turn: int, typed: str) -> Scored:
    seen = sight(find_game(game_id, viewer), viewer)
    if turn != seen.turn:
        raise Conflict("stale_turn", _("The game is at move {now}, not {turn}.").format(now=seen.turn, turn=turn))
    return scored(seen, typed)


def scored(seen: Sight, typed: str) -> Scored:
    score = actions.preview_move(seen, typed)
    assert seen.own_seat is not None
    return Scored(seen.rules.split(read_move(typed)), score, seen.own_seat.sheet)


def turn_in(fields: QueryDict) -> int:
    text = fields.get("turn", "")
    if not text.isdecimal() or len(text) > LONGEST_TURN_NUMBER:
        raise Refused("no_turn", _("The form did not say which turn the move is for. Please send it again."))
    return int(text)
