"""Leagues. Their organisers change them, on the site's own pages. Staff moderate them."""

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from tournaments.leagues import organising
from tournaments.leagues.models import League
from zatre_site.admin.base import site
from zatre_site.admin.moderating import Moderated


@admin.register(League, site=site)
class LeagueAdmin(Moderated):
    list_display = ("name", "club", "status", "season", "due_at", "created_at")
    list_filter = ["status"]
    list_select_related = ["club"]
    fields = [*list_display, "rules_name", "division_size", "promoted", "break_days", "paused_until", "ended_at"]
    search_fields = ["name"]
    actions = ["rename", "close"]

    @admin.action(description=_("Rename"))
    def rename(self, request: HttpRequest, leagues: QuerySet[League]) -> HttpResponse | None:
        return self.ask(request, leagues, gettext("Rename"), gettext("The new name"), organising.rename)

    @admin.action(description=_("Close down"))
    def close(self, request: HttpRequest, leagues: QuerySet[League]) -> HttpResponse | None:
        question = gettext("The reason. A season that has begun is played out, and no other follows.")
        return self.ask(request, leagues, gettext("Close down"), question, organising.close_down)

    def matching(self, term: str) -> Q:
        return Q(name__icontains=term) | Q(club__name__icontains=term)
