"""Making a challenge."""

from datetime import timedelta
from typing import Any

from django import forms
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_http_methods

from games import actions
from games.bots import BOTS
from games.engine.rule_sets import RULE_SETS
from games.lib.errors import Refused
from games.players.models import Player
from games.players.typed import contacts_in
from games.players.zones import how_long
from games.views.access import player_of
from games.views.refusals import with_refusal
from games.views.rules_form import RulesForm
from games.visibility import visible_player

HOURS_PER_MOVE = (1, 4, 12, 24, 48, 72, 5 * 24, 7 * 24, 14 * 24)
BANK_HOURS = (12, 24, 72, 7 * 24, 14 * 24, 30 * 24, 60 * 24)
LONGEST_OPPONENTS = 1000
MOST_SEATS = max(rules.seat_counts[-1] for rules in RULE_SETS.values())


def _durations(none: object, hours: tuple[int, ...]) -> list[tuple[int, str]]:
    return [(0, str(none)), *((count, how_long(timedelta(hours=count))) for count in hours)]


class ChallengeForm(RulesForm):
    opponents = forms.CharField(
        label=_("Player names or e-mail addresses"),
        help_text=_("Put commas between them. Someone without an account gets an invitation by mail."),
        required=False,
        max_length=LONGEST_OPPONENTS,
        widget=forms.TextInput({"autocapitalize": "none", "spellcheck": "false"}),
    )
    bots = forms.MultipleChoiceField(
        label=_("Computer players, who move at once"),
        choices=[(name, name) for name in BOTS],
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )
    open_seats = forms.TypedChoiceField(
        label=_("Open seats, for anyone to take"),
        choices=[(0, _("None")), *((count, str(count)) for count in range(1, MOST_SEATS))],
        coerce=int,
        required=False,
    )
    hours_per_move = forms.TypedChoiceField(
        label=_("Time for each move"),
        choices=lambda: _durations(_("Only the bank"), HOURS_PER_MOVE),
        coerce=int,
        initial=actions.Terms.hours_per_move,
    )
    bank_hours = forms.TypedChoiceField(
        label=_("Bank"),
        help_text=_("Each player's reserve for the whole game. It runs when a move takes longer."),
        choices=lambda: _durations(_("No bank"), BANK_HOURS),
        coerce=int,
        initial=actions.Terms.bank_hours,
    )
    is_public = forms.BooleanField(
        label=_("Public game"),
        help_text=_("Anyone can watch the table, and the game goes into the archive. Hands stay hidden until the end."),
        required=False,
        initial=True,
    )

    def __init__(self, host: Player, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.host = host

    def clean_opponents(self) -> list[str]:
        typed = self.cleaned_data["opponents"]
        return contacts_in(typed, lambda handle: visible_player(handle, self.host))

    def clean(self) -> None:
        if not self.errors and not (self.invited() or self.seats_left_open()):
            self.add_error("opponents", _("Name an opponent, tick a computer player, or leave a seat open."))

    def invited(self) -> list[str]:
        return [*self.cleaned_data["opponents"], *self.cleaned_data["bots"]]

    def seats_left_open(self) -> int:
        return self.cleaned_data["open_seats"] or 0

    def terms(self) -> actions.Terms:
        chosen = self.cleaned_data
        return actions.Terms(
            rules=chosen["rules"],
            hours_per_move=chosen["hours_per_move"],
            bank_hours=chosen["bank_hours"],
            is_public=chosen["is_public"],
            options=self.options(),
        )


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def new_game(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        named = request.GET.getlist("opponent")
        people = ", ".join(name for name in named if name not in BOTS)
        initial = {"opponents": people, "bots": [name for name in named if name in BOTS]}
        if (rules := request.GET.get("rules")) in RULE_SETS:
            initial["rules"] = rules
        return _page(request, ChallengeForm(player_of(request), initial=initial))
    form = ChallengeForm(player_of(request), request.POST)
    if form.is_valid():
        try:
            game = actions.challenge(player_of(request), form.invited(), form.terms(), form.seats_left_open())
        except Refused as refusal:
            form.add_error(None, refusal.message)
            return with_refusal(_page(request, form), refusal)
        return redirect(game)
    return _page(request, form, Refused.status)


def _page(request: HttpRequest, form: ChallengeForm, status: int = 200) -> HttpResponse:
    return render(request, "games/new_game.html", {"form": form}, status=status)
