"""The part of a form that chooses the rules. Its fields follow from the options that the rule sets offer."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from games.actions import Terms
from games.engine.options import Option
from games.engine.rule_sets import OPTIONS, RULE_SETS, offered_by
from games.notices.vocabulary import words_for


def _games() -> list[tuple[str, str]]:
    label = _("{game}, for {fewest} to {most} players")
    return [
        (name, label.format(game=_(words_for(rules).title), fewest=rules.seat_counts[0], most=rules.seat_counts[-1]))
        for name, rules in RULE_SETS.items()
    ]


class GameSelect(forms.RadioSelect):
    """Marks each game, so that the style sheet can hide the options that the chosen one lacks."""

    def create_option(self, name: str, value: Any, *args: Any, **kwargs: Any) -> dict[str, Any]:
        option = super().create_option(name, value, *args, **kwargs)
        option["attrs"]["data-rules"] = value
        return option


class RulesForm(forms.Form):
    rules = forms.TypedChoiceField(
        label=_("Game"), choices=_games, initial=Terms.rules, empty_value=Terms.rules, required=False, widget=GameSelect
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name, option in OPTIONS.items():
            self.fields[name] = forms.TypedChoiceField(
                label=_(option.question),
                choices=[(choice.value, _(choice.answer)) for choice in option.choices],
                initial=self.proposed(option),
                empty_value=option.default,
                required=False,
                widget=forms.RadioSelect({"data-offered-by": " ".join(offered_by(option))}),
            )

    def proposed(self, option: Option) -> str:
        return option.default

    def option_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in OPTIONS if name in self.fields]

    def options(self) -> dict[str, str]:
        return {name: self.cleaned_data[name] for name in OPTIONS if name in self.fields}
