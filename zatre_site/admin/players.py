from typing import Any

from allauth.account.models import EmailAddress
from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from games.lib.locks import update_in_order
from games.notices.pacing import resend_turns
from games.outbox.bounces import resume
from games.players.models import Player
from zatre_site.admin.base import Inline, Listing, site
from zatre_site.admin.moderating import made_by
from zatre_site.monitoring.status import paused


class Addresses(Inline):
    model = EmailAddress
    fields = ["email", "verified", "primary"]


class PausedFilter(admin.SimpleListFilter):
    title = _("mail")
    parameter_name = "mail"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, Any]]:
        return [("paused", _("Paused")), ("refused", _("Refused or coming back"))]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Player]) -> QuerySet[Player]:
        return {"paused": paused(queryset), "refused": queryset.exclude(mail_trouble="")}.get(
            self.value() or "", queryset
        )


@admin.register(Player, site=site)
class PlayerAdmin(Listing):
    list_display = (
        "username",
        "display_name",
        "mail_address",
        "gets_mail",
        "mail_trouble",
        "is_active",
        "is_staff",
        "date_joined",
    )
    list_filter = [PausedFilter, "is_active", "is_staff"]
    fields = [
        *list_display,
        "mail_trouble_words",
        "last_login",
        "time_zone",
        "turn_mail",
        "is_unsubscribed",
        "away_until",
        "has_made",
    ]
    inlines = [Addresses]
    search_fields = ["username"]
    search_help_text = _("Part of a name or of an address")
    actions = ["deactivate", "reactivate", "resume_mail"]

    def matching(self, term: str) -> Q:
        owners = EmailAddress.objects.filter(email__icontains=term).values("user")
        by_name = Q(username__icontains=term) | Q(display_name__icontains=term)
        return by_name | Q(guest_address__icontains=term) | Q(pk__in=owners)

    @admin.display(description=_("has made"))
    def has_made(self, player: Player) -> str:
        return made_by(player)

    @admin.display(boolean=True, description=_("address works"))
    def gets_mail(self, player: Player) -> bool:
        return not player.has_mail_trouble

    @admin.action(description=_("Deactivate: no login, API or moves by mail"))
    def deactivate(self, request: HttpRequest, players: QuerySet[Player]) -> None:
        people = players.filter(is_active=True, is_staff=False).exclude(kind=Player.Kind.BOT)
        done = list(people)
        update_in_order(people, is_active=False)
        self.report(request, done, _("Deactivated (never staff or bots)"))

    @admin.action(description=_("Reactivate"))
    def reactivate(self, request: HttpRequest, players: QuerySet[Player]) -> None:
        # A deleted account, or a guest who became a player, has no address and must stay closed.
        people = players.filter(is_active=False, pk__in=EmailAddress.objects.values("user"))
        done = list(people)
        update_in_order(people, is_active=True)
        for player in done:
            resend_turns(player)
        self.report(request, done, _("Reactivated (never deleted accounts)"))

    @admin.action(description=_("Resume mail to a paused address"))
    def resume_mail(self, request: HttpRequest, players: QuerySet[Player]) -> None:
        done = [player for player in players if player.has_mail_trouble]
        for player in done:
            resume(player)
        self.report(request, done, _("Mail resumed"))
