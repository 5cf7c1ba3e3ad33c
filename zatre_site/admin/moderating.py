"""What the lists of clubs and of tournaments share, and what a player has made."""

from collections.abc import Callable
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.html import format_html, format_html_join
from django.utils.translation import gettext as _

from games.lib.errors import Refused
from games.players.models import Player
from tournaments.models import Club, Membership, Tournament
from zatre_site.admin.base import Listing, link

MOST_LISTED = 50


class Moderated(Listing):
    def ask(
        self, request: HttpRequest, rows: QuerySet[Any], title: str, question: str, act: Callable[[Any, str], None]
    ) -> HttpResponse | None:
        """For an action that needs a text: a page that asks for it, and then the action on each row."""
        chosen, refusal, done = list(rows), "", []
        if "answer" in request.POST:
            try:
                for row in chosen:
                    with transaction.atomic():
                        act(row, request.POST["answer"])
                    done.append(row)
            except Refused as error:
                refusal = f"{row}: {error.message}"
            if done:
                self.report(request, done, f"{title} ({request.POST['answer']})")
            if not refusal:
                return None
        context = self.admin_site.each_context(request) | {
            "title": title,
            "question": question,
            "action": request.POST["action"],
            "rows": chosen[len(done) :],
            "answer": request.POST.get("answer", ""),
            "refusal": refusal,
        }
        return render(request, "admin/ask.html", context, status=Refused.status if refusal else 200)

    def switch(self, request: HttpRequest, rows: QuerySet[Any], sentence: object, act: Callable[[Any], None]) -> None:
        done = list(rows)
        for row in done:
            act(row)
        self.report(request, done, sentence)


def made_by(player: Player | None) -> str:
    """The newest of each kind of thing through which a player can show their own words to others."""
    if player is None:
        return "–"
    clubs = Club.objects.filter(memberships__player=player, memberships__role=Membership.Role.ORGANISER)
    tournaments = Tournament.objects.filter(club__in=clubs)
    imports = player.imported_games.only("pk").order_by("-pk")[:MOST_LISTED]
    kinds: dict[str, list[str]] = {
        _("Clubs"): [link(club) for club in clubs.order_by("-pk")[:MOST_LISTED]],
        _("Tournaments"): [link(tournament) for tournament in tournaments.order_by("-pk")[:MOST_LISTED]],
        _("Imported"): [format_html('<a href="{}">{}</a>', game.get_absolute_url(), game) for game in imports],
    }
    listed = [(kind, format_html_join(", ", "{}", zip(links))) for kind, links in kinds.items() if links]
    return format_html_join("", "<p>{}: {}</p>", listed) or "–"
