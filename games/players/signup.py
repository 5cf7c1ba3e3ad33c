"""What the sign-up form asks beyond allauth's own fields."""

from django import forms
from django.http import HttpRequest
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _

from games.players.models import LONGEST_DISPLAY_NAME, Player
from games.players.zones import zone_choices


class SignupDetails(forms.Form):
    display_name = forms.CharField(label=_("Display name"), max_length=LONGEST_DISPLAY_NAME, required=False)
    time_zone = forms.ChoiceField(label=_("Time zone"), choices=zone_choices, initial="UTC", required=False)

    def signup(self, request: HttpRequest, player: Player) -> None:
        player.display_name = self.cleaned_data["display_name"]
        player.time_zone = self.cleaned_data["time_zone"] or "UTC"
        player.language = get_language() or "en"
        player.save()
