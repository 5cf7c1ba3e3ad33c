"""A player's own settings and API tokens."""

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from games import hooks
from games.lib.errors import Refused
from games.lib.text import one_line
from games.notices.pacing import apply_wishes
from games.outbox.letters import link
from games.players.accounts import check_handle_is_free
from games.players.models import Player
from games.players.tokens import issue_token
from games.views.access import player_of
from games.views.account_forms import HELP
from games.views.mail_settings import MailForm

MOST_TOKENS = 10
QUIET_HOURS = {"quiet_from", "quiet_until"}
"""They are checked as a pair, so they are saved as one."""


class ReceiptsField(forms.ChoiceField):
    """Its values for yes and no are those of a checkbox."""

    WISHES = {"first": None, "on": True, "": False}

    def __init__(self) -> None:
        choices = [("first", _("For my first three moves")), ("on", _("For every move")), ("", _("Never"))]
        label, note = _("Receipts for moves by mail"), _("Without one, the game's next mail says what you scored.")
        super().__init__(choices=choices, required=False, label=label, help_text=note)

    def prepare_value(self, value: object) -> object:
        return next((name for name, wish in self.WISHES.items() if wish is value), value)

    def clean(self, value: object) -> bool | None:
        return self.WISHES[super().clean(value)]


class PreferencesForm(forms.ModelForm[Player]):
    wants_receipts = ReceiptsField()

    class Meta:
        model = Player
        fields = ["username", "display_name", "time_zone", "wants_receipts", "wants_digits", "wants_indexing"]
        help_texts = HELP | {
            "wants_indexing": _("Visitors who are not logged in then see your ratings there, but no games.")
        }

    def clean_username(self) -> str:
        # The model stores this form of the name, so it is the one to check.
        name = Player.normalize_username(self.cleaned_data["username"])
        check_handle_is_free(name, self.instance)
        return str(name)


class TokenForm(forms.Form):
    name = forms.CharField(label=_("What is the new token for?"), max_length=60)


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def preferences(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return _page(request)
    return _save(request, "form")


@login_required
@require_POST
def save_mail_settings(request: HttpRequest) -> HttpResponse:
    return _save(request, "mail_form")


def _save(request: HttpRequest, own_panel: str) -> HttpResponse:
    """The page sends all its panels, each field with the value that it first showed. A program sends one panel."""
    is_page = request.POST.get("panels") == "all"
    # A form writes to its instance even when it is invalid, and the page's frame shows `request.user`.
    player = Player.objects.get(pk=player_of(request).pk)
    sent = {name: form for name, form in _panels(player, request.POST).items() if is_page or name == own_panel}
    if not [form for form in sent.values() if not form.is_valid()]:
        # What was left alone may have been changed since, by mail or in another tab.
        columns = [name for form in sent.values() for name in (_changed(form) if is_page else form.fields)]
        try:
            with transaction.atomic():
                if "username" in columns and player.username != player_of(request).username:
                    for step in hooks.handle_change_steps:
                        step(player_of(request), player.username)
                player.save(update_fields=[*columns, "handle_key"] if "username" in columns else columns)
                player.refresh_from_db()
                apply_wishes(player, timezone.now())
        except IntegrityError:
            sent["form"].add_error("username", _("Someone has just taken that name."))
        else:
            messages.success(request, _("Your settings are saved."))
            return redirect("settings")
    return _page(request, Refused.status, **sent)


def _changed(form: forms.ModelForm[Player]) -> set[str]:
    changed = set(form.changed_data)
    return changed | QUIET_HOURS if changed & QUIET_HOURS else changed


def _panels(player: Player, data: QueryDict | None = None) -> dict[str, forms.ModelForm[Player]]:
    panels = {"form": PreferencesForm(data, instance=player), "mail_form": MailForm(data, instance=player)}
    for form in panels.values():
        for field in form.fields.values():
            field.show_hidden_initial = True
    return panels


@login_required
@never_cache
@require_POST
def make_token(request: HttpRequest) -> HttpResponse:
    """Answers with the page itself: to survive a redirect, the token would have to be stored."""
    player, form = player_of(request), TokenForm(request.POST)
    if player.api_tokens.count() >= MOST_TOKENS:
        form.add_error(None, _("You can have {count} tokens. Revoke one first.").format(count=MOST_TOKENS))
    if not form.is_valid():
        return _page(request, Refused.status, token_form=form)
    return _page(request, new_token=issue_token(player, one_line(form.cleaned_data["name"])))


@login_required
@require_POST
def revoke_token(request: HttpRequest, token_id: int) -> HttpResponse:
    if player_of(request).api_tokens.filter(pk=token_id).delete()[0]:
        messages.success(request, _("The token is revoked."))
    return redirect("settings")


def _page(request: HttpRequest, status: int = 200, **shown: object) -> HttpResponse:
    player = player_of(request)
    context = {
        **_panels(player),
        "calendar_url": link("calendar", player.calendar_key) if player.calendar_key else "",
        "token_form": TokenForm(),
        "tokens": player.api_tokens.order_by("pk"),
        "most_tokens": MOST_TOKENS,
    }
    return render(request, "players/settings.html", context | shown, status=status)
