"""The front page: a welcome for strangers, "My games" for players, and for both what is going on."""

from django.db.models import Exists, OuterRef
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.http import require_safe

from games import hooks
from games.actions.reaching import note_seen
from games.models import Game, Seat
from games.players.models import Player
from games.views.access import viewer_of
from games.views.going_on import going_on
from games.views.lessons import lessons
from games.views.listing import NEWEST_FIRST, Row, rows
from games.views.search_engines import listed
from games.visibility import games_waiting_for, visible_games

MOST_OPEN = 20
MOST_FINISHED = 5


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    player = viewer_of(request)
    if player is None:
        return listed(render(request, "games/welcome.html", {"lesson": lessons()["twelve"], **going_on(None)}))
    sections = [section for source in hooks.home_sections if (section := source(player))]
    return render(request, "games/my_games.html", {**_my_games(player), "sections": sections, **going_on(player)})


def _my_games(player: Player) -> dict[str, list[Row]]:
    own = visible_games(player).filter(seats__player=player)
    running = own.filter(status__in=[Game.Status.WAITING, Game.Status.PLAYING])
    note_seen(games_waiting_for(player).filter(seen_at=None), player, timezone.now())
    current = rows(running.order_by("status", "deadline", "expires_at", "id"), player)
    has_open_seat = Exists(Seat.objects.filter(game=OuterRef("pk"), player=None))
    challenges = visible_games(player).filter(has_open_seat, status=Game.Status.WAITING).exclude(seats__player=player)
    return {
        "my_turn": [row for row in current if row.seen.is_own_turn and row.seen.deadline],
        "solos": [row for row in current if row.seen.is_own_turn and not row.seen.deadline],
        "invitations": [row for row in current if row.is_invitation],
        "waiting": [row for row in current if not row.seen.is_own_turn and not row.is_invitation],
        "open_challenges": rows(challenges.order_by("-id")[:MOST_OPEN], player),
        "finished": rows(own.filter(status=Game.Status.FINISHED).order_by(*NEWEST_FIRST)[:MOST_FINISHED], player),
    }
