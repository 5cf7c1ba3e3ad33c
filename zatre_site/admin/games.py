"""Games and chat reports. Staff may be players too, so they see no hand, deal or move, and no seed before its time."""

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils.html import format_html_join
from django.utils.translation import gettext_lazy as _

from games.models import Game, Seat
from games.social.chat.models import Report
from zatre_site.admin.base import Inline, Listing, as_id, link, players_called, site
from zatre_site.admin.moderating import made_by


class Seats(Inline):
    model = Seat
    fields = ["number", "player", "has_accepted", "has_left", "bank", "place"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Seat]:
        return Seat.objects.select_related("player")


@admin.register(Game, site=site)
class GameAdmin(Listing):
    list_display = (
        "id",
        "players",
        "rules_name",
        "status",
        "turn",
        "deadline",
        "created_at",
    )
    list_filter = ["status"]
    fields = [*list_display, "allowance", "bank", "is_public", "is_sealed", "ended_at", "revealed_seed"]
    inlines = [Seats]
    search_fields = ["id"]
    search_help_text = _("A game's number, or a player's whole name or address")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Game]:
        return super().get_queryset(request).defer("deal", "snapshot").prefetch_related("seats__player")

    def matching(self, term: str) -> Q:
        if number := as_id(term):
            return Q(pk=number)
        return Q(pk__in=Seat.objects.filter(player__in=players_called(term)).values("game"))

    @admin.display(description=_("players"))
    def players(self, game: Game) -> str:
        return ", ".join(seat.name or "?" for seat in game.ordered_seats)

    @admin.display(description=_("seed"))
    def revealed_seed(self, game: Game) -> str:
        return game.seed if game.is_revealed else str(_("Hidden until the game is revealed."))


@admin.register(Report, site=site)
class ReportAdmin(Listing):
    list_display = (
        "__str__",
        "speaker",
        "reporter",
        "reported_at",
        "is_settled",
    )
    list_filter = ["is_settled"]
    fields = ["game", "speaker", "reporter", "reported_at", "is_settled", "said", "has_made"]
    actions = ["settle"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Report]:
        return super().get_queryset(request).select_related("reporter").prefetch_related("game__seats__player")

    @admin.display(description=_("about"))
    def speaker(self, report: Report) -> str:
        return link(report.game.ordered_seats[report.seat].player)

    @admin.display(description=_("has made"))
    def has_made(self, report: Report) -> str:
        return made_by(report.game.ordered_seats[report.seat].player)

    @admin.display(description=_("remarks"))
    def said(self, report: Report) -> str:
        return format_html_join("", "<p>{}</p>", report.remarks().values_list("text"))

    @admin.action(description=_("Settle"))
    def settle(self, request: HttpRequest, reports: QuerySet[Report]) -> None:
        done = list(reports.filter(is_settled=False))
        reports.update(is_settled=True)
        self.report(request, done, _("Settled"))
