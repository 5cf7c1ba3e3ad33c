"""The forms with which organisers describe their club, and write to its members."""

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_http_methods

from games.lib.errors import Refused
from games.players.models import Player
from games.players.zones import zone_choices
from games.views.access import player_of
from games.views.refusals import with_refusal
from games.views.versions import VersionedForm
from tournaments.actions.circulars import CIRCULARS, write_to_members
from tournaments.actions.organising import LONGEST_MESSAGE
from tournaments.clubs.details import HIGHEST_MINIMUM, Details, describe_club
from tournaments.models import LONGEST_DESCRIPTION, LONGEST_DETAIL, MEMBERS
from tournaments.views.clubs.organising import own_club
from tournaments.views.locks import lock_club_on_post


class DetailsForm(VersionedForm):
    merges_changes = True

    description = forms.CharField(
        label=_("Description"), max_length=LONGEST_DESCRIPTION, required=False, widget=forms.Textarea({"rows": 6})
    )
    place = forms.CharField(label=_("Where we meet"), max_length=LONGEST_DETAIL, required=False)
    dates = forms.CharField(label=_("When we meet"), max_length=LONGEST_DETAIL, required=False)
    contact = forms.CharField(
        label=_("Contact"),
        help_text=_("Whoever can see the club's page can read this."),
        max_length=LONGEST_DETAIL,
        required=False,
    )
    time_zone = forms.ChoiceField(
        label=_("The club's time zone"),
        help_text=_("A round's last day ends at midnight there. Tournaments that have started keep their dates."),
        choices=zone_choices,
        required=False,
    )
    fewest_games = forms.IntegerField(
        label=_("Games needed for a rank in the year's table"), min_value=1, max_value=HIGHEST_MINIMUM
    )


class CircularForm(forms.Form):
    message = forms.CharField(label=_("Message"), max_length=LONGEST_MESSAGE, widget=forms.Textarea({"rows": 8}))


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
@lock_club_on_post
def describe(request: HttpRequest, slug: str) -> HttpResponse:
    club = own_club(request, slug)
    initial = {name: getattr(club, name) for name in DetailsForm.base_fields}
    form = DetailsForm(request.POST if request.method == "POST" else None, initial=initial)
    if not form.is_valid():
        context = {"club": club, "form": form}
        return render(request, "tournaments/clubs/describe.html", context, status=form.status_code)
    describe_club(club, player_of(request), Details(**form.cleaned_data))
    messages.success(request, _("The club's settings are saved."))
    return redirect(club)


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def write(request: HttpRequest, slug: str) -> HttpResponse:
    club = own_club(request, slug)
    form = CircularForm(request.POST if request.method == "POST" else None)
    offline = club.players(*MEMBERS).filter(kind=Player.Kind.OFFLINE).order_by("handle_key")
    template = "tournaments/clubs/write.html"
    context = {"club": club, "form": form, "offline": offline, "most": CIRCULARS.most}
    if not form.is_valid():
        return render(request, template, context, status=Refused.status if form.is_bound else 200)
    try:
        count = write_to_members(club, player_of(request), form.cleaned_data["message"])
    except Refused as refusal:
        form.add_error(None, refusal.message)
        return with_refusal(render(request, template, context), refusal)
    sentence = ngettext("Your message goes to {count} member.", "Your message goes to {count} members.", count)
    messages.success(request, sentence.format(count=count))
    return redirect(club)
