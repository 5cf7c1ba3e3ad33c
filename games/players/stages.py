"""The steps of allauth's login that a shared mailbox changes."""

from allauth.account import stages
from allauth.account.authentication import get_authentication_records
from django.http import HttpResponse
from django.shortcuts import redirect

from games.players.models import Player
from games.players.sharing import players_at

Step = tuple[HttpResponse | None, bool]


class ChoosePlayerStage(stages.LoginStage):  # type: ignore[misc]
    """Asks who is there. Only a code leads here: a password shows one account, and nothing about the mailbox."""

    key = "choose_player"
    urlname = "choose_player"

    def handle(self) -> Step:
        records = get_authentication_records(self.request, self.login.user)
        proof = records[-1] if records else {}
        has_read_mailbox = proof.get("method") == "code" and self.login.email and proof.get("email") == self.login.email
        return redirect(self.urlname) if has_read_mailbox and len(self.choices()) > 1 else None, True

    def choices(self) -> list[Player]:
        return players_at(self.login.email)


class VerificationStage(stages.EmailVerificationStage):  # type: ignore[misc]
    """The reader's consent stands in for the verification, which allauth grants to one account only."""

    def handle(self) -> Step:
        player = self.login.user
        step: Step = (None, True) if player and player.shared_address else super().handle()
        return step
