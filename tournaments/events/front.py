"""What the clubs have going on, for the front page."""

from datetime import timedelta

from django.db.models import Q
from django.utils import timezone

from games.hooks import Section
from games.players.models import Player
from tournaments.events import lists
from tournaments.models import Tournament
from tournaments.scores.podium import podium
from tournaments.visibility import visible_tournaments

MOST_EVENTS = 4
PODIUM_STANDS_FOR = timedelta(days=30)
PODIUMS_TRIED = 3


def events(viewer: Player | None) -> Section | None:
    """A player has the open ones on the same page already. A visitor gets half of each, if there are enough."""
    now = timezone.now()
    running = list(lists.at_stage(Tournament.Status.PLAYING, viewer, now)[:MOST_EVENTS])
    room = max(MOST_EVENTS - len(running), MOST_EVENTS // 2)
    upcoming = [] if viewer else list(lists.at_stage(Tournament.Status.WAITING, viewer, now)[:room])
    found = lists.described([*upcoming, *running][:MOST_EVENTS], viewer, now)
    return Section("tournaments/events/going_on.html", found) if found else None


def latest_podium(viewer: Player | None) -> Section | None:
    """Not for visitors: their front page is open to search engines, and names nobody."""
    if viewer is None:
        return None
    has_title = Q(match=None) & (Q(division=None) | Q(division__level=1))
    recent = visible_tournaments(viewer).filter(
        has_title, status=Tournament.Status.FINISHED, ended_at__gte=timezone.now() - PODIUM_STANDS_FOR
    )
    latest = next((each for each in recent.order_by("-ended_at", "-id")[:PODIUMS_TRIED] if podium(each)), None)
    return Section("tournaments/events/latest_podium.html", latest) if latest else None
