"""Which mail a player gets and when, unsubscribing, and resuming a paused address."""

from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods, require_POST

from games.actions.subscriptions import set_turn_links, set_unsubscribed
from games.lib.errors import NotFound
from games.outbox import bounces
from games.outbox.unsubscribing import player_id_in
from games.players.models import HOURS, Player
from games.players.sharing import mates_of
from games.views.access import player_of
from games.views.language import readers_locale

LONGEST_LEAD_HOURS = 336


class MailForm(forms.ModelForm[Player]):
    reminder_lead_hours = forms.IntegerField(
        label=_("Last reminder, in hours before my time runs out"),
        help_text=_("1 to 336. If empty, it comes when a tenth is left. The reminder at half time always comes."),
        min_value=1,
        max_value=LONGEST_LEAD_HOURS,
        required=False,
    )

    class Meta:
        model = Player
        fields = ["turn_mail", "digest_hour", "quiet_from", "quiet_until", "reminder_lead_hours", "pauses_weekends"]
        widgets = {"turn_mail": forms.RadioSelect}
        help_texts = {
            "turn_mail": _("Whatever you choose here, you hear of a turn before more than half of its time is gone."),
            "digest_hour": _("In your time zone. It counts only if you chose the digest."),
            "quiet_until": _("Mail waits until then. Your digest and answers to your own mails do not."),
            "pauses_weekends": _("It counts from your next turn. In a tournament it uses your reserve."),
        }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name in ("quiet_from", "quiet_until"):
            self.fields[name].widget.choices = [("", _("No quiet hours")), *HOURS]

    def clean(self) -> dict[str, Any] | None:
        first, last = self.cleaned_data.get("quiet_from"), self.cleaned_data.get("quiet_until")
        if (first is None) != (last is None):
            self.add_error("quiet_until", _("Choose both ends of the quiet hours, or neither."))
        elif first is not None and first == last:
            self.add_error("quiet_until", _("Quiet hours must end at another hour than they begin."))
        return super().clean()


@csrf_exempt
@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def unsubscribe(request: HttpRequest, key: str) -> HttpResponse:
    """A mail host posts here without cookies, and may not be redirected. Scanners open links, so GET only asks."""
    player = Player.objects.filter(pk=player_id_in(key) or 0).first()
    if player is None:
        raise NotFound("not_found", str(_("This link is not complete. Copy all of it from the mail.")))
    mates, act = mates_of(player), request.POST.get("act")
    if request.method == "POST":
        for reader in [player, *mates] if act == "all" else [player]:
            set_unsubscribed(reader, act != "undo")
    context = {"reader": player, "mates": mates, "subscribed": [mate for mate in mates if not mate.is_unsubscribed]}
    with readers_locale(request, player):
        return render(request, "players/unsubscribe.html", context | {"is_undone": act == "undo", "can_reopen": True})


@login_required
@require_POST
def subscribe(request: HttpRequest) -> HttpResponse:
    set_unsubscribed(player_of(request), False)
    messages.success(request, _("You get mail again."))
    return redirect("settings")


@login_required
@require_POST
def switch_turn_links(request: HttpRequest) -> HttpResponse:
    is_wanted = request.POST.get("act") == "on"
    set_turn_links(player_of(request), is_wanted)
    messages.success(request, _("Links are on") if is_wanted else _("Links are off"))
    return redirect("settings")


@login_required
@require_POST
def resume_mail(request: HttpRequest) -> HttpResponse:
    bounces.resume(player_of(request))
    messages.success(request, _("Mail goes to your address again, beginning with the turns that wait for you."))
    return redirect("settings")
