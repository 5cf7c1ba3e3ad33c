"""Taking and ending a vacation."""

from datetime import date, datetime, time

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_http_methods, require_POST

from games import actions
from games.actions.vacations import vacation_span, vacations_ahead
from games.clocks.clock import Interval
from games.lib.errors import Refused
from games.notices.outlook import outlook
from games.views.access import player_of
from games.visibility import LARGEST_ID


class VacationForm(forms.Form):
    days = forms.IntegerField(label=_("Days"), min_value=1, max_value=366, initial=7)
    first_day = forms.DateField(
        label=_("First day"),
        required=False,
        help_text=_("Leave it empty to begin now."),
        widget=forms.DateInput({"type": "date"}, format="%Y-%m-%d"),
    )

    def clean_first_day(self) -> date | None:
        day: date | None = self.cleaned_data["first_day"]
        if day and not 0 <= (day - timezone.localdate()).days <= 365:
            raise forms.ValidationError(_("Choose a day from today to a year ahead."))
        return day

    def start(self) -> datetime:
        day = self.cleaned_data["first_day"] or timezone.localdate()
        return max(datetime.combine(day, time(), timezone.get_current_timezone()), timezone.now())


class EndForm(forms.Form):
    vacation = forms.IntegerField(required=False, min_value=1, max_value=LARGEST_ID)


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def vacation(request: HttpRequest) -> HttpResponse:
    """The form asks for a preview, and the preview's button books."""
    player, preview = player_of(request), None
    form = VacationForm(request.POST if request.method == "POST" else request.GET if "days" in request.GET else None)
    if form.is_valid():
        try:
            if request.method == "POST":
                actions.take_vacation(player, form.cleaned_data["days"], form.start())
                messages.success(request, _("Your vacation is set, and your opponents are told."))
                return redirect("vacation")
            preview = vacation_span(player, form.cleaned_data["days"], form.start())
        except Refused as refusal:
            form.add_error(None, refusal.message)
    now = timezone.now()
    booked = [(away, outlook(player, Interval(away.start, away.end), now)) for away in vacations_ahead(player, now)]
    context = {
        "form": form,
        "days_left": actions.vacation_days_left(player, now),
        "vacations": booked,
        "preview": preview,
        "previewed": preview and outlook(player, preview, now),
        "now": now,
    }
    return render(request, "players/vacation.html", context, status=Refused.status if form.errors else 200)


@login_required
@require_POST
def end_vacation(request: HttpRequest) -> HttpResponse:
    form = EndForm(request.POST)
    if not form.is_valid():
        raise Refused("not_away", str(_("You have no vacation to end.")))
    done, *deadlines = actions.end_vacation(player_of(request), form.cleaned_data["vacation"]).sentences()
    messages.success(request, done)
    if deadlines:
        messages.warning(request, " ".join(deadlines))
    return redirect("vacation")
