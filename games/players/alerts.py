"""Tells the main address of each change to the ways into an account."""

from typing import Any

from allauth.account import signals
from allauth.account.models import EmailAddress
from django.dispatch import receiver
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from games.outbox.letters import Letter, button, link, paragraph
from games.outbox.models import Mail
from games.outbox.notices import Role, notice, queue
from games.players.models import Player

CHANGES = {
    "password": gettext_noop("The password of your account, {name}, has been changed."),
    "added": gettext_noop("{address} has been added to your account, {name}. It counts once it is confirmed."),
    "confirmed": gettext_noop("{address} has been confirmed. Whoever reads it can now log in to your account, {name}."),
    "removed": gettext_noop("{address} has been removed from your account, {name}."),
    "main": gettext_noop("The mail for your account, {name}, now goes to {address}."),
}


def alert(player: Player, change: str, address: str = "", to: str = "") -> None:
    """Outside the limit on account mails, which a stranger could use up to keep a change quiet."""
    mail = account_changed.row(player, change=change, address=address)
    # Fixed now, or an intruder could make their own address the main one before the mail leaves.
    mail.address = to or player.email
    if mail.address:
        queue([mail])


@notice("account_changed", role=Role.ANSWER)
def account_changed(mail: Mail) -> Letter:
    assert mail.player is not None
    advice = _("If that was not you, choose a new password and check your addresses, or tell whoever runs this site.")
    blocks = [
        paragraph(_(CHANGES[mail.facts["change"]]).format(name=mail.player.username, address=mail.facts["address"])),
        paragraph(advice),
        button(_("Choose a new password"), link("account_reset_password")),
        button(_("E-mail addresses"), link("account_email")),
    ]
    return Letter("account", "Zatre: " + _("Your account has changed"), blocks, can_be_answered=False)


@receiver([signals.password_changed, signals.password_set, signals.password_reset])
def _password_changed(user: Player, **details: Any) -> None:
    alert(user, "password")


@receiver(signals.email_confirmed)
def _address_confirmed(email_address: EmailAddress, **details: Any) -> None:
    if not email_address.primary:
        alert(email_address.user, "confirmed", email_address.email)


@receiver(signals.email_removed)
def _address_removed(user: Player, email_address: EmailAddress, **details: Any) -> None:
    if email_address.verified:
        alert(user, "removed", email_address.email)


@receiver(signals.email_changed)
def _main_address_changed(
    user: Player, from_email_address: EmailAddress | None, to_email_address: EmailAddress, **details: Any
) -> None:
    if from_email_address and from_email_address != to_email_address:
        alert(user, "main", to_email_address.email, to=from_email_address.email)
