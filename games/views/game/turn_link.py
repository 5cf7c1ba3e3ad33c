"""The table that the link in a turn mail opens. It needs no login, script or cookie, and a GET changes nothing."""

from collections.abc import Callable
from functools import wraps
from http import HTTPStatus

from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods, require_safe

from games import actions
from games.actions.locking import lock
from games.engine.notation import read_move
from games.inbox.parsing.commands import move_in
from games.lib.errors import Refused
from games.models import Game, Move
from games.notices import story
from games.turn_links import TurnLink
from games.views.access import viewer_of
from games.views.game.choices import Scored
from games.views.game.moves import scored
from games.views.game.page import at_table
from games.views.numbers import style_for
from games.views.refusals import with_refusal
from games.visibility import games_waiting_for, sight

LinkView = Callable[[HttpRequest, TurnLink, Game], HttpResponse]


def _opened_by_key(view: LinkView) -> Callable[[HttpRequest, str], HttpResponse]:
    @never_cache
    @wraps(view)
    def respond(request: HttpRequest, key: str) -> HttpResponse:
        link = TurnLink.from_key(key)
        game = Game.objects.filter(pk=link.game_id, seats__player=link.player).first() if link else None
        if link and game:
            with link.player.locale():
                response = view(request, link, game)
        else:
            response = render(request, "games/link/ended.html", status=HTTPStatus.NOT_FOUND)
        response["Referrer-Policy"], response["X-Robots-Tag"] = "no-referrer", "noindex"
        return response

    return respond


# The key does what a CSRF token would, and a mail program's browser may keep no cookies.
@csrf_exempt
@require_http_methods(["GET", "HEAD", "POST"])
@_opened_by_key
def play(request: HttpRequest, link: TurnLink, game: Game) -> HttpResponse:
    if not link.grant(game).covers(game.pk):
        return _too_late(request, link, game)
    if request.method != "POST":
        return _table(request, link, game)
    typed = request.POST.get("move", "")
    try:
        if "try" in request.POST:
            return _table(request, link, game, typed, tried=scored(sight(game, link.player), typed))
        with transaction.atomic():
            # The turn may have been begun anew since we looked.
            game = lock(game.pk)
            if not link.grant(game).covers(game.pk):
                return _too_late(request, link, game)
            actions.play_move(game.pk, link.player, link.turn, typed)
    except Refused as refusal:
        return with_refusal(_table(request, link, game, typed, refusal=refusal.message), refusal)
    return redirect("play_done", link.key)


@require_safe
@_opened_by_key
def preview(request: HttpRequest, link: TurnLink, game: Game) -> HttpResponse:
    if not link.grant(game).covers(game.pk):
        ended = {"refusal": _("The turn that this link was for is over.")}
        return render(request, "games/game/verdict.html", ended, status=HTTPStatus.GONE)
    try:
        tried = scored(sight(game, link.player), request.GET.get("move", ""))
    except Refused as refusal:
        return render(request, "games/game/verdict.html", {"refusal": refusal.message}, status=refusal.status)
    return render(request, "games/game/verdict.html", {"tried": tried})


@require_safe
@_opened_by_key
def done(request: HttpRequest, link: TurnLink, game: Game) -> HttpResponse:
    """It shows no hand, because it outlasts the turn."""
    move = _own_move(link, game)
    if move is None:
        return redirect("play", link.key)
    context = {"earnings": story.earned_by(game.rules, move), "total": move.total}
    if move.top:
        context["top"] = story.top_told(game.rules, read_move(move.text), read_move(move.top), move.top_points)
    return render(request, "games/link/done.html", context | _ways_on(request, link))


def _table(
    request: HttpRequest, link: TurnLink, game: Game, typed: str = "", refusal: str = "", tried: Scored | None = None
) -> HttpResponse:
    context = at_table(game, sight(game, link.player), tried) | {"key": link.key, "typed": typed, "refusal": refusal}
    return render(request, "games/link/table.html", context | {"number_style": style_for(request, link.player)})


def _too_late(request: HttpRequest, link: TurnLink, game: Game) -> HttpResponse:
    """A second tap on Play is told what the first did."""
    move = _own_move(link, game)
    if move and (sent := move_in(request.POST.get("move", ""))) and set(sent) == set(read_move(move.text)):
        return redirect("play_done", link.key)
    context = {"is_played": move is not None, "was_sent": request.method == "POST"} | _ways_on(request, link)
    return render(request, "games/link/ended.html", context, status=HTTPStatus.GONE)


def _own_move(link: TurnLink, game: Game) -> Move | None:
    """Not one that an automatic player made for a seat that was left."""
    seat = game.seat_of(link.player)
    return game.moves.filter(turn=link.turn, seat=seat.number).first() if seat and not seat.has_left else None


def _ways_on(request: HttpRequest, link: TurnLink) -> dict[str, int]:
    is_logged_in = viewer_of(request) == link.player
    return {"game_id": link.game_id, "other_turns": games_waiting_for(link.player).count() if is_logged_in else 0}
