"""The page of all events, and its extract on "My games"."""

from dataclasses import dataclass
from typing import Any
from urllib.parse import urlencode

from django.core.paginator import Page, Paginator
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop
from django.views.decorators.http import require_safe

from games.hooks import Section
from games.players.models import Player
from games.views.access import viewer_of
from tournaments.events import lists
from tournaments.events.base import Event
from tournaments.models import Tournament

EVENTS_A_PAGE = 20
MOST_OFFERED = 5
_SHELVES = {
    "open": (Tournament.Status.WAITING, gettext_noop("Open and upcoming")),
    "running": (Tournament.Status.PLAYING, gettext_noop("Under way")),
    "finished": (Tournament.Status.FINISHED, gettext_noop("Finished")),
}


@dataclass(frozen=True)
class Shelf:
    name: str
    """The parameter that holds its page's number."""
    title: str
    page: Page[Any]
    events: list[Event]
    query: QueryDict

    @property
    def previous(self) -> str:
        return self._link(self.page.number - 1)

    @property
    def next(self) -> str:
        return self._link(self.page.number + 1)

    def _link(self, number: int) -> str:
        """The other shelves stay at their pages."""
        return f"?{urlencode(self.query.dict() | {self.name: number})}#{self.name}"


@require_safe
def events(request: HttpRequest) -> HttpResponse:
    viewer, now, shelves = viewer_of(request), timezone.now(), []
    for name, (stage, title) in _SHELVES.items():
        page = Paginator(lists.at_stage(stage, viewer, now), EVENTS_A_PAGE).get_page(request.GET.get(name))
        shelves.append(Shelf(name, _(title), page, lists.described(page, viewer, now), request.GET))
    return render(request, "tournaments/events/all.html", {"shelves": shelves})


def on_offer(player: Player) -> Section | None:
    now = timezone.now()
    offered = lists.described(lists.open_to(player, now)[:MOST_OFFERED], player, now)
    return Section("tournaments/events/on_offer.html", offered) if offered else None
