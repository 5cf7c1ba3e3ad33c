"""The page that shows that a game was dealt as its hash promised."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games.engine.record import Record
from games.engine.replay import deal_matches_seed
from games.views.access import viewer_of
from games.views.game.page import about
from games.visibility import find_game, revealed_record, sight


@require_safe
def check(request: HttpRequest, game_id: int) -> HttpResponse:
    viewer = viewer_of(request)
    game = find_game(game_id, viewer)
    context = about(game, sight(game, viewer)) | (_dealt(revealed_record(game)) if game.is_revealed else {})
    return render(request, "games/game/deal.html", context)


def _dealt(record: Record) -> dict[str, Any]:
    """A stack has no owner if all seats draw from it."""
    rounds = [
        list(zip(record.players if len(stacks) == len(record.players) else [""] * len(stacks), stacks, strict=True))
        for stacks in record.deal
    ]
    return {"is_sound": deal_matches_seed(record), "dealt": rounds}
