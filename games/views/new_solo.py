"""Starting a solo."""

from typing import Any

from django import forms
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_http_methods

from games import actions
from games.engine.length import LENGTH, SHORT
from games.engine.rule_sets import RULE_SETS, rules_named
from games.engine.top import SOLO
from games.lib.errors import Refused
from games.notices.vocabulary import words_for
from games.views.access import player_of
from games.views.refusals import with_refusal
from games.views.rules_form import RulesForm

_CAN_BE_SHORTER = [
    name
    for name, rules in RULE_SETS.items()
    if rules_named(name, {LENGTH.name: SHORT}).usual_moves(SOLO) < rules.usual_moves(SOLO)
]


class SoloForm(RulesForm):
    is_public = forms.BooleanField(
        label=_("Public game"),
        help_text=_("Anyone can watch the table, and the game goes into the archive. Hands stay hidden until the end."),
        required=False,
        initial=True,
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        game, length = self.fields["rules"], self.fields[LENGTH.name]
        assert isinstance(game, forms.ChoiceField) and isinstance(length, forms.ChoiceField)
        game.choices = [(name, _(words_for(rules).title)) for name, rules in RULE_SETS.items()]
        length.choices = [(choice.value, _(choice.term)) for choice in LENGTH.choices]
        length.widget.attrs["data-offered-by"] = " ".join(_CAN_BE_SHORTER)

    def terms(self) -> actions.Terms:
        chosen = self.cleaned_data
        return actions.Terms(chosen["rules"], is_public=chosen["is_public"], options=self.options())


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def new_solo(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return _page(request, SoloForm())
    form = SoloForm(request.POST)
    if not form.is_valid():
        return _page(request, form, Refused.status)
    try:
        return redirect(actions.start_solo(player_of(request), form.terms(), on_page=True))
    except Refused as refusal:
        form.add_error(None, refusal.message)
        return with_refusal(_page(request, form), refusal)


def _page(request: HttpRequest, form: SoloForm, status: int = 200) -> HttpResponse:
    return render(request, "games/new_solo.html", {"form": form}, status=status)
