"""Mail both ways, and outages. Tokens, facts and texts are never shown: they would give away turns and hands."""

from typing import Any

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from games.clocks.outages.models import Outage
from games.inbox.models import SET_ASIDE, Incoming
from games.lib.redaction import redact
from games.lib.wakeups import wake
from games.outbox.models import Mail
from games.outbox.notices import NOTICES
from zatre_site.admin.base import Listing, as_id, link, players_called, site

WITHOUT_EFFECT = ("unknown_sender", "no_player", "nothing", SET_ASIDE)
"""The outcomes after which a second reading cannot do anything twice."""
SEARCH_HELP = _("A game's number, or a player's whole name or address")


def _mails_matching(term: str) -> Q:
    return Q(game_id=as_id(term)) if as_id(term) else Q(player__in=players_called(term))


class ErrorFilter(admin.SimpleListFilter):
    title = _("error")
    parameter_name = "trouble"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, Any]]:
        return [("any", _("Any error")), ("bounced", _("Bounced"))]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Mail]) -> QuerySet[Mail]:
        troubled = queryset.filter(~Q(error=""))
        return {"any": troubled, "bounced": troubled.filter(error__startswith="Bounced")}.get(
            self.value() or "", queryset
        )


class UnreadFilter(admin.SimpleListFilter):
    title = _("state")
    parameter_name = "state"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, Any]]:
        return [("unread", _("Unread")), (SET_ASIDE, _("Set aside"))]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Incoming]) -> QuerySet[Incoming]:
        if self.value() == SET_ASIDE:
            return queryset.filter(outcome=SET_ASIDE)
        return queryset.filter(read_at=None) if self.value() else queryset


@admin.register(Mail, site=site)
class MailAdmin(Listing):
    list_display = (
        "__str__",
        "player",
        "game_id",
        "turn",
        "state",
        "queued_at",
        "attempts",
        "last_error",
    )
    list_filter = ["state", ErrorFilter]
    list_select_related = ["player"]
    fields = ["notice", "recipient", *list_display[1:], "message_id", "not_before", "leased_until", "sent_at"]
    search_fields = ["game_id"]
    search_help_text = SEARCH_HELP
    actions = ["retry"]

    def matching(self, term: str) -> Q:
        return _mails_matching(term)

    @admin.display(description=_("address"))
    def recipient(self, mail: Mail) -> str:
        """The mail that checks the loop goes to a reply address."""
        return redact(mail.address)

    @admin.display(description=_("error"))
    def last_error(self, mail: Mail) -> str:
        return redact(mail.error)

    @admin.action(description=_("Try failed mails again now"))
    def retry(self, request: HttpRequest, mails: QuerySet[Mail]) -> None:
        # A secret mail's facts are wiped when it is given up, so it cannot be worded again.
        wordable = [name for name, notice in NOTICES.items() if not notice.is_secret]
        given_up = Q(state=Mail.State.FAILED, notice__in=wordable)
        failing = mails.filter(given_up | Q(state=Mail.State.WAITING, failing_since__isnull=False))
        done = list(failing)
        # The player may have a better address by now.
        failing.filter(given_up, player__isnull=False).update(address="")
        failing.update(state=Mail.State.WAITING, leased_until=None, failing_since=None, attempts=0)
        wake("games.tasks.deliver_mail")
        self.report(request, done, _("To be tried again (never a login code or link that was given up)"))


@admin.register(Incoming, site=site)
class IncomingAdmin(Listing):
    list_display = (
        "__str__",
        "player",
        "answers",
        "received_at",
        "read_at",
        "outcome",
        "attempts",
    )
    list_filter = [UnreadFilter]
    fields = [*list_display[1:], "retry_at", "is_erased"]
    search_fields = ["id"]
    search_help_text = SEARCH_HELP
    actions = ["read_again"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Incoming]:
        return super().get_queryset(request).defer("raw").select_related("answers__player")

    def matching(self, term: str) -> Q:
        return Q(answers__in=Mail.objects.filter(_mails_matching(term)))

    @admin.display(description=_("player"))
    def player(self, incoming: Incoming) -> str:
        return link(incoming.answers.player)

    @admin.action(description=_("Read again"))
    def read_again(self, request: HttpRequest, mails: QuerySet[Incoming]) -> None:
        harmless = mails.filter(Q(read_at=None) | Q(outcome__in=WITHOUT_EFFECT), is_erased=False)
        done = list(harmless)
        harmless.update(read_at=None, retry_at=None, outcome="", attempts=0)
        wake("games.tasks.read_mail")
        self.report(request, done, _("To be read again (never one that took effect or was erased)"))


@admin.register(Outage, site=site)
class OutageAdmin(Listing):
    list_display = ("cause", "start", "end")
    fields = list_display
    list_filter = ["cause"]
