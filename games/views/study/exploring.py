"""Laying moves freely. They are all in the address, so Back undoes one and the link can be shared."""

from collections.abc import Sequence
from functools import partial
from typing import Any
from urllib.parse import urlencode

from allauth.account.adapter import get_adapter
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.engine.pieces import Move
from games.engine.position import Position, Turn
from games.history.variations import Variation, advice, variation_from
from games.lib.errors import Refused, refusals_worded
from games.models import Game
from games.notices import story
from games.views.access import viewer_of
from games.views.game.choices import Scored
from games.views.game.replaying import Sitter
from games.views.refusals import with_refusal
from games.views.study.table import table_context, typed_move, verdict
from games.visibility import find_game, sight

SEPARATOR = ","


@require_safe
@never_cache
def explore(request: HttpRequest, game_id: int, number: int) -> HttpResponse:
    viewer = viewer_of(request)
    game = find_game(game_id, viewer)
    variation, refusal = _followed(variation_from(game, number), request.GET.get("line", ""))
    page = partial(_page, request, game, variation)
    if refusal:
        sentence = _("The link is followed as far as it goes. Its next move was refused: {reason}")
        return with_refusal(page(broken=sentence.format(reason=refusal.message)), refusal)
    typed = request.GET.get("move", "")
    try:
        if "ask" in request.GET:
            move = advice(variation.position, viewer.pk if viewer else get_adapter().get_client_ip(request))
            advised = _scored(variation.position, move)
            return page(advised=advised, typed=advised.keys.replace(",", ", "))
        if "try" in request.GET:
            return page(tried=_scored(variation.position, typed_move(typed)), typed=typed)
        if "move" in request.GET:
            return redirect(_url(game, number, variation.then(typed).moves))
    except Refused as refusal:
        shown = page(broken=refusal.message) if "ask" in request.GET else page(typed=typed, refusal=refusal.message)
        return with_refusal(shown, refusal)
    return page()


@require_safe
@never_cache
def preview(request: HttpRequest, game_id: int, number: int) -> HttpResponse:
    start = variation_from(find_game(game_id, viewer_of(request)), number)
    variation, refusal = _followed(start, request.GET.get("line", ""))
    if refusal:
        raise refusal
    return verdict(request, partial(_scored, variation.position))


def _followed(variation: Variation, line: str) -> tuple[Variation, Refused | None]:
    """As far as the moves are legal, since a mail program may have cut the link short."""
    for typed in filter(None, line.split(SEPARATOR)):
        try:
            variation = variation.then(typed)
        except Refused as refusal:
            return variation, refusal
    return variation, None


def _scored(position: Position, move: Move) -> Scored:
    with refusals_worded():
        return _of_turn(position.lay(move))


def _of_turn(turn: Turn) -> Scored:
    return Scored(turn.before.rules.split(turn.move), turn.score, turn.before.sheets[turn.seat])


def _url(game: Game, number: int, moves: Sequence[str] = ()) -> str:
    query = "?" + urlencode({"line": SEPARATOR.join(moves)}, safe="=,") if moves else ""
    return reverse("explore", args=[game.pk, number]) + query


def _page(
    request: HttpRequest, game: Game, variation: Variation, tried: Scored | None = None, **more: Any
) -> HttpResponse:
    position, moves, number = variation.position, variation.moves, len(variation.played)
    names = [seat.label for seat in sight(game, viewer_of(request)).seats]
    last = (*variation.played, *variation.turns)[-1:]
    latest = last[0].placed if last and last[0].laid.round == position.round else ()
    laid = [
        (turn.before.turn, _told(turn, names[turn.seat]), _url(game, number, moves[:count]))
        for count, turn in enumerate(variation.turns, 1)
    ]
    context = table_context(position, tried, latest) | {
        "game": game,
        "number": number,
        "position": position,
        "names": " · ".join(names),
        "mover": None if position.to_move is None else names[position.to_move],
        "seats": [Sitter(name, sheet, []) for name, sheet in zip(names, position.sheets, strict=True)],
        "laid": laid,
        "line": SEPARATOR.join(moves),
        "back": _url(game, number, moves[:-1]) if moves else number and _url(game, number - 1),
        "link": settings.SITE_URL + _url(game, number, moves),
    }
    return render(request, "games/study/explore.html", context | more)


def _told(turn: Turn, name: str) -> str:
    move = story.spoken(turn.before.rules, turn.move)
    return _("{name} laid {move}: {earnings}.").format(name=name, move=move, earnings=_of_turn(turn).earnings)
