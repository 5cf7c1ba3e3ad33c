"""allauth's forms in the site's words. To them an address is somebody's only once it is verified."""

from typing import Any

from allauth.account import forms
from allauth.account.adapter import get_adapter
from allauth.account.models import EmailAddress
from allauth.account.utils import user_pk_to_url_str
from allauth.core import context
from django.db import transaction
from django.forms import CharField, Form, PasswordInput
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from games.lib.errors import Conflict
from games.outbox.letters import link
from games.players import unconfirmed
from games.players.accounts import owner_of
from games.players.alerts import alert
from games.players.handles import handle_key
from games.players.models import Player
from games.players.sharing import players_at

HELP = {
    "username": _("One word. Others challenge you by it."),
    "display_name": _("Optional: your full name, or whatever your club calls you."),
    "time_zone": _("Every deadline is shown in it."),
}


class LoginForm(forms.LoginForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["login"].label = _("Player name or e-mail address")
        self.fields["login"].widget.attrs["autocapitalize"] = "none"
        self.fields["password"].help_text = ""


class SignupForm(forms.SignupForm):  # type: ignore[misc]
    """Whoever signs up again under the name of their own unconfirmed account corrects that account."""

    field_order = ["username", "email", "password1", "display_name", "time_zone"]
    earlier: Player | None = None

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"].label = _("Player name")
        self.fields["email"].label = _("E-mail address")
        self.fields["email"].help_text = _("Your turns are sent here. Other players never see it.")
        self.fields["password1"].help_text = _("At least 8 characters, and not a common one.")
        for name, words in HELP.items():
            self.fields[name].help_text = words
        if self.is_bound:
            return
        if context.request and "correct" in context.request.GET:
            self.initial |= unconfirmed.noted_details(context.request)
        if "time_zone" not in self.initial:
            self.fields["time_zone"].widget.attrs["data-guess-zone"] = True

    def clean_username(self) -> str:
        name: str = self.cleaned_data["username"]
        holder = unconfirmed.unconfirmed().filter(handle_key=handle_key(name), is_staff=False).first()
        if holder and self._is_own(holder):
            self.earlier = holder
            return holder.username
        return str(super().clean_username())

    def _is_own(self, holder: Player) -> bool:
        if unconfirmed.gave_password(context.request, holder):
            return True
        # Through the adapter, so that a wrong password counts as a failed login.
        password = self["password1"].data
        return bool(get_adapter().authenticate(context.request, username=holder.username, password=password) == holder)

    def validate_unique_email(self, value: str) -> str:
        self.account_already_exists = bool(owner_of(value) or players_at(value))
        return value

    def try_save(self, request: HttpRequest) -> Any:
        """The next page must look the same when the address has an account, and nothing is saved."""
        unconfirmed.note_details(request, self.cleaned_data)
        return super().try_save(request)

    @transaction.atomic
    def save(self, request: HttpRequest) -> Player:
        player = Player()
        if self.earlier:
            locked = unconfirmed.unconfirmed().select_for_update(no_key=True).filter(pk=self.earlier.pk).first()
            if locked is None:
                raise Conflict("name_taken", _("The name “{name}” is taken.").format(name=self.earlier.username))
            player = locked
        get_adapter().save_user(request, player, self, commit=False)
        address, player.email = player.email, ""
        self.custom_signup(request, player)
        # The link that went to a mistyped address ends with its row.
        EmailAddress.objects.filter(user=player).exclude(email=address).delete()
        EmailAddress.objects.get_or_create(user=player, email=address)
        return player


class FirstPasswordForm(Form):
    password = CharField(
        label=_("Password"),
        help_text=_("The one that you chose at sign-up, or a new one. Leave it empty to log in by mailed codes only."),
        widget=PasswordInput({"autocomplete": "current-password"}),
        required=False,
        strip=False,
    )

    def clean_password(self) -> str:
        password: str = self.cleaned_data["password"]
        if password:
            get_adapter().clean_password(password)
        return password


class RequestLoginCodeForm(forms.RequestLoginCodeForm):  # type: ignore[misc]
    _user: Player | None

    def clean_email(self) -> str:
        address: str = super().clean_email()
        # allauth falls back on unverified addresses, and its view reads the choice from here.
        self._user = next(iter(players_at(address)), None)
        return address


class ResetPasswordForm(forms.ResetPasswordForm):  # type: ignore[misc]
    users: list[Player]

    def clean_email(self) -> str:
        address: str = super().clean_email()
        self.users = players_at(address)
        return address

    def save(self, request: HttpRequest, **kwargs: Any) -> str:
        """A shared mailbox gets one mail, which asks whose password it is."""
        if len(self.users) < 2:
            return str(super().save(request, **kwargs))
        address: str = self.cleaned_data["email"]
        tokens = forms.default_token_generator
        keys = {player.username: f"{user_pk_to_url_str(player)}-{tokens.make_token(player)}" for player in self.users}
        choices = [(name, link("account_reset_password_from_key", *key.split("-", 1))) for name, key in keys.items()]
        get_adapter().send_mail("account/email/password_choice", address, {"choices": choices})
        return address


class AddAddressForm(forms.AddEmailForm):  # type: ignore[misc]
    @transaction.atomic
    def save(self, request: HttpRequest) -> EmailAddress:
        """Atomic, so that the main address hears nothing of one whose own mail is refused."""
        alert(self.user, "added", self.cleaned_data["email"])
        return super().save(request)
