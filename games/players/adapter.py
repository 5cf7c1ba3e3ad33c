"""Fits allauth to our handles, our guests and our outbox."""

from contextlib import nullcontext
from typing import Any
from urllib.parse import urlsplit

from allauth.account.adapter import DefaultAccountAdapter
from allauth.account.models import EmailAddress
from allauth.account.signals import email_changed
from django.conf import settings
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponseBase
from django.utils.translation import gettext_lazy as _

from games.lib.limits.mailboxes import count_unasked_mail
from games.lib.limits.rates import HOUR, Rate
from games.outbox.bounces import resume
from games.outbox.letters import Block, Letter, button, paragraph
from games.outbox.models import Mail
from games.outbox.notices import notice, queue
from games.players.accounts import check_handle_is_free, owner_of
from games.players.admission import is_sign_up_open
from games.players.guests import take_over_invitations
from games.players.models import Player
from games.players.unconfirmed import note_password_given

ACCOUNT_MAILS = Rate("account mails to an address", 10, HOUR)


class AccountAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    error_messages = DefaultAccountAdapter.error_messages | {
        "username_password_mismatch": _("That player name and password do not go together."),
        "email_password_mismatch": _("That address and password do not go together."),
    }

    def is_open_for_signup(self, request: HttpRequest) -> bool:
        return is_sign_up_open()

    def clean_username(self, username: str, shallow: bool = False) -> str:
        check_handle_is_free(username)
        return username

    def can_delete_email(self, email_address: EmailAddress) -> bool:
        """With no verified address left, allauth would let an unverified one become the main one."""
        return not email_address.primary

    def respond_email_verification_sent(self, request: HttpRequest, user: Player | None) -> HttpResponseBase:
        """Only a password leads here: codes and resets go to verified addresses alone."""
        if user:
            note_password_given(request, user)
        response: HttpResponseBase = super().respond_email_verification_sent(request, user)
        return response

    def confirm_email(self, request: HttpRequest, email_address: EmailAddress) -> bool:
        is_confirmed: bool = super().confirm_email(request, email_address)
        if is_confirmed:
            take_over_invitations(email_address.user, email_address.email)
        return is_confirmed

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        """Through the outbox, so that a mail server that is down neither fails the page nor loses the mail."""
        _count_mail_to(email)
        context = {name: _public(value) if name.endswith("_url") else value for name, value in context.items()}
        reader = context.get("user") or owner_of(email)
        with reader.locale() if isinstance(reader, Player) else nullcontext():
            message = self.render_mail(template_prefix, email, {"request": self.request, "email": email, **context})
        mail = account_mail.row(None, subject=message.subject, body=message.body)
        mail.address = email
        queue([mail])


@receiver(email_changed)
def resume_at_new_address(user: Player, **details: Any) -> None:
    if not user.is_mail_paused:
        resume(user)


@notice("account", is_secret=True)
def account_mail(mail: Mail) -> Letter:
    blocks = [_block(words) for words in mail.facts["body"].split("\n\n") if words.strip()]
    return Letter("account", mail.facts["subject"], blocks, can_be_answered=False)


def _count_mail_to(address: str) -> None:
    """All kinds share one count, or a refusal would tell whether the address has an account."""
    if not ACCOUNT_MAILS.allows(address.lower()):
        sentence = _("{address} has had {count} mails about an account in this hour. Use the last one, or try later.")
        raise ACCOUNT_MAILS.refusal(address.lower(), sentence.format(address=address, count=ACCOUNT_MAILS.most))
    count_unasked_mail(address)


def _public(url: str) -> str:
    """allauth builds links from the request, which behind a proxy has the wrong scheme or host."""
    public = urlsplit(settings.SITE_URL)
    return url if settings.TRIAL_MODE else urlsplit(url)._replace(scheme=public.scheme, netloc=public.netloc).geturl()


def _block(words: str) -> Block:
    """The templates write a link as a paragraph of its own: `Label: URL`."""
    label, _colon, url = words.strip().rpartition(": ")
    return button(label, url) if url.startswith(("http://", "https://")) and " " not in url else paragraph(words)
