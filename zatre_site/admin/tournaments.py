"""Clubs and tournaments. Their organisers change them, on the site's own pages. Staff moderate them."""

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils.html import format_html_join
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from tournaments.actions import moderation
from tournaments.models import Club, Membership, Round, Tournament
from zatre_site.admin.base import Inline, link, site
from zatre_site.admin.moderating import Moderated


@admin.register(Club, site=site)
class ClubAdmin(Moderated):
    list_display = (
        "name",
        "slug",
        "is_open",
        "is_members_only",
        "is_hidden",
        "is_closed",
        "is_approved",
        "created_at",
    )
    fields = [*list_display, "organisers"]
    search_fields = ["name"]
    actions = ["hide", "show", "rename", "close", "reopen", "approve", "withdraw_approval"]

    @admin.action(description=_("Hide from everyone but the club's members"))
    def hide(self, request: HttpRequest, clubs: QuerySet[Club]) -> None:
        self.switch(request, clubs.filter(is_hidden=False), _("Hidden"), moderation.hide_club)

    @admin.action(description=_("Stop hiding"))
    def show(self, request: HttpRequest, clubs: QuerySet[Club]) -> None:
        hidden = clubs.filter(is_hidden=True)
        self.switch(request, hidden, _("No longer hidden"), lambda club: moderation.hide_club(club, False))

    @admin.action(description=_("Rename"))
    def rename(self, request: HttpRequest, clubs: QuerySet[Club]) -> HttpResponse | None:
        question = gettext("The new name. The club's address changes with it, so old links stop working.")
        return self.ask(request, clubs, gettext("Rename"), question, moderation.rename_club)

    @admin.action(description=_("Close down"))
    def close(self, request: HttpRequest, clubs: QuerySet[Club]) -> HttpResponse | None:
        question = gettext(
            "The reason, which organisers and entrants are told. "
            "The club is hidden, and its unfinished tournaments are cancelled for good."
        )
        return self.ask(request, clubs.filter(is_closed=False), gettext("Close down"), question, moderation.close_club)

    @admin.action(description=_("Reopen"))
    def reopen(self, request: HttpRequest, clubs: QuerySet[Club]) -> None:
        self.switch(request, clubs.filter(is_closed=True), _("Reopened"), moderation.reopen_club)

    @admin.action(description=_("Approve: rate the results that it types in"))
    def approve(self, request: HttpRequest, clubs: QuerySet[Club]) -> None:
        self.switch(request, clubs.filter(is_approved=False), _("Approved"), moderation.approve_club)

    @admin.action(description=_("Withdraw the approval"))
    def withdraw_approval(self, request: HttpRequest, clubs: QuerySet[Club]) -> None:
        approved = clubs.filter(is_approved=True)
        self.switch(request, approved, _("No longer approved"), lambda club: moderation.approve_club(club, False))

    @admin.display(description=_("organisers"))
    def organisers(self, club: Club) -> str:
        return format_html_join(", ", "{}", ([link(player)] for player in club.players(Membership.Role.ORGANISER)))


class Rounds(Inline):
    model = Round
    fields = ["number", "state", "started_at", "ends_by"]


@admin.register(Tournament, site=site)
class TournamentAdmin(Moderated):
    list_display = (
        "name",
        "club",
        "status",
        "is_hidden",
        "current_round",
        "due_at",
        "created_at",
    )
    list_filter = ["status"]
    list_select_related = ["club"]
    fields = [*list_display, "rules_name", "system", "table_size", "is_duplicate", "paused_until", "ended_at"]
    inlines = [Rounds]
    search_fields = ["name"]
    actions = ["hide", "show", "rename", "close"]

    @admin.action(description=_("Hide from everyone but the club's members"))
    def hide(self, request: HttpRequest, tournaments: QuerySet[Tournament]) -> None:
        self.switch(request, tournaments.filter(is_hidden=False), _("Hidden"), moderation.hide_tournament)

    @admin.action(description=_("Stop hiding"))
    def show(self, request: HttpRequest, tournaments: QuerySet[Tournament]) -> None:
        hidden = tournaments.filter(is_hidden=True)
        self.switch(request, hidden, _("No longer hidden"), lambda each: moderation.hide_tournament(each, False))

    @admin.action(description=_("Rename"))
    def rename(self, request: HttpRequest, tournaments: QuerySet[Tournament]) -> HttpResponse | None:
        return self.ask(request, tournaments, gettext("Rename"), gettext("The new name"), moderation.rename_tournament)

    @admin.action(description=_("Close down"))
    def close(self, request: HttpRequest, tournaments: QuerySet[Tournament]) -> HttpResponse | None:
        question = gettext("The reason. Unfinished tournaments are cancelled for good, and their entrants are told it.")
        return self.ask(request, tournaments, gettext("Close down"), question, moderation.close_tournament)

    def matching(self, term: str) -> Q:
        return Q(name__icontains=term) | Q(club__name__icontains=term)
