"""A revealed game, move by move and as a file."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_safe

from games.history.replays import replay_of
from games.history.reviews.models import Review
from games.notices import story
from games.views.access import viewer_of
from games.views.game.page import about
from games.views.game.replaying import Told, replay_context
from games.views.game.review import best_move, review_context
from games.visibility import find_game, published_record, sight


@require_safe
def after_move(request: HttpRequest, game_id: int, number: int) -> HttpResponse:
    viewer = viewer_of(request)
    game = find_game(game_id, viewer)
    played = replay_of(game)
    seen = sight(game, viewer)
    names = [seat.label for seat in seen.seats]

    def url_of(move: int) -> str:
        return reverse("game_replay", args=[game.pk, move])

    entries = [] if "step" in request.GET else story.story(game, game.turn)
    told = [Told(entry.sentence, entry.move.turn if entry.move else None) for entry in entries]
    review = Review.objects.filter(game=game).first()
    instead = best_move(review, number) if "best" in request.GET else None
    context = replay_context(
        played.turns,
        played.position,
        names,
        url_of,
        number,
        story=told,
        instead=instead,
        shows_top="top" in request.GET,
    )
    context |= review_context(review, names, number)
    return render(request, "games/game/game_replay.html", about(game, seen) | context)


@require_safe
def record(request: HttpRequest, game_id: int) -> HttpResponse:
    return JsonResponse(
        published_record(find_game(game_id, viewer_of(request))),
        json_dumps_params={"indent": 1},
        headers={"Content-Disposition": f'attachment; filename="zatre-{game_id}.json"'},
    )
