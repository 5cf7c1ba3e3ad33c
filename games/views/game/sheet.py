"""A turn as a sheet to print, on which a friend types in the move of a player who has no address."""

from http import HTTPStatus

from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods

from games import actions
from games.actions.locking import lock
from games.actions.reaching import note_seen
from games.lib.errors import NotFound, Refused
from games.models import Game
from games.notices import story
from games.players.models import Player
from games.turn_links import TurnLink
from games.views.access import player_of
from games.views.game.moves import scored, turn_in
from games.views.game.page import at_table
from games.views.numbers import style_for
from games.views.refusals import with_refusal
from games.visibility import LARGEST_ID, sight


@login_required
@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def sheet(request: HttpRequest, game_id: int) -> HttpResponse:
    friend = player_of(request)
    game = Game.objects.filter(pk=min(game_id, LARGEST_ID), seats__friend=friend).first()
    if game is None:
        raise NotFound("not_found", _("There is no game {id} that you can see.").format(id=game_id))
    turn = turn_in(request.POST) if request.method == "POST" else game.turn
    note_seen([game], game.typed_for(friend), timezone.now())
    return _respond(request, game, friend, turn)


# The key does what a CSRF token would, as for a player's own link.
@csrf_exempt
@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def sheet_by_link(request: HttpRequest, key: str) -> HttpResponse:
    link = TurnLink.from_key(key)
    game = Game.objects.filter(pk=link.game_id, seats__friend=link.player).first() if link else None
    if link and game:
        with link.player.locale():
            response = _respond(request, game, link.player, link.turn, link)
    else:
        response = render(request, "games/link/ended.html", status=HTTPStatus.NOT_FOUND)
    response["Referrer-Policy"], response["X-Robots-Tag"] = "no-referrer", "noindex"
    return response


def _respond(request: HttpRequest, game: Game, friend: Player, turn: int, link: TurnLink | None = None) -> HttpResponse:
    with transaction.atomic():
        if request.method == "POST":
            # The turn may have been begun anew since we looked.
            game = lock(game.pk)
        player = game.typed_for(friend)
        if player is None or turn != game.turn or (link and not link.is_current(game)):
            return _nothing_to_type(request, game, friend, turn if link or request.method == "POST" else None)
        seen, typed, tried, refusal = sight(game, player), request.POST.get("move", ""), None, None
        try:
            if "try" in request.POST:
                tried = scored(seen, typed)
            elif request.method == "POST":
                actions.type_in_move(game.pk, friend, turn, typed)
                return redirect(request.path)
        except Refused as error:
            refusal = error
    context = {"player": player, "has_key": link is not None, "typed": typed, "refusal": refusal and refusal.message}
    context["number_style"] = style_for(request, friend)
    page = render(request, "games/sheet/sheet.html", at_table(game, seen, tried) | context)
    return with_refusal(page, refusal) if refusal else page


def _nothing_to_type(request: HttpRequest, game: Game, friend: Player, turn: int | None) -> HttpResponse:
    """It shows no card but those of the friend's own move, because it outlasts the turn."""
    typed_in = game.moves.filter(typed_by=friend)
    move = (typed_in if turn is None else typed_in.filter(turn=turn)).last()
    told = story.told(game.rules, move, game.ordered_seats[move.seat].name) if move else ""
    status = HTTPStatus.OK if move or turn is None else HTTPStatus.GONE
    return render(request, "games/sheet/done.html", {"told": told}, status=status)
