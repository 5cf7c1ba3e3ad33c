"""Fits allauth to mailboxes that several players share."""

from typing import Any

from django.core.mail import EmailMessage
from django.http import HttpRequest

from games.outbox.readers import subject_for
from games.players.adapter import AccountAdapter
from games.players.models import Player
from games.players.sharing import players_at, sharers_of


class SharingAdapter(AccountAdapter):
    def get_login_stages(self) -> list[str]:
        ours = ["games.players.stages.ChoosePlayerStage", "games.players.stages.VerificationStage"]
        return [*(path for path in super().get_login_stages() if not path.endswith(".EmailVerificationStage")), *ours]

    def authenticate(self, request: HttpRequest, **credentials: Any) -> Player | None:
        """At a shared address, the password tells who is there. allauth's try comes first, and counts for its limit."""
        player: Player | None = super().authenticate(request, **credentials)
        if player is None and credentials.get("email"):
            password = credentials.get("password", "")
            for sharer in sharers_of(credentials["email"]):
                if sharer.check_password(password):
                    return self.authenticate(request, username=sharer.username, password=password)
        return player

    def render_mail(self, template_prefix: str, email: str, context: dict[str, Any], headers: Any = None) -> Any:
        message: EmailMessage = super().render_mail(template_prefix, email, context, headers)
        if len(there := players_at(email)) > 1:
            meant = [context["user"]] if context.get("user") in there else there
            message.subject = subject_for(meant, str(message.subject))
        return message
