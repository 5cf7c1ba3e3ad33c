"""The choices for a tournament."""

from collections.abc import Mapping
from dataclasses import asdict, fields
from typing import Any

from django import forms
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.engine.length import LENGTH
from games.engine.options import Option
from games.views.new_game import MOST_SEATS
from games.views.rules_form import RulesForm
from games.views.versions import VersionedForm
from tournaments.actions.plan import MOST_DAYS_PER_ROUND, MOST_ROUNDS, Plan
from tournaments.entrants import MOST_ENTRIES
from tournaments.formats import OFFERED_FORMATS, format_named
from tournaments.models import LONGEST_NAME, MEMBERS, Club, Tournament
from tournaments.standings import TIEBREAKS
from tournaments.views.acts import PlayersField, choices_of

_ONLY_BY_POST = (
    "all_at_once",
    "days_per_round",
    "starts_by_itself",
    "most_byes",
    "has_fixed_dates",
    "reviews_pairings",
)
_ONLY_IN_TURN = ("rounds", "last_entry_round", "most_byes", "has_fixed_dates", "reviews_pairings")
_TIEBREAK_FIELDS = [f"tiebreak_{place}" for place in range(1, len(TIEBREAKS) + 1)]
_NOT_AT_OWN_PACE = ("table_size", "all_at_once", "is_duplicate", *_ONLY_IN_TURN[1:])


class _SystemSelect(forms.Select):
    """Marks its options, so that the stylesheet can hide the choices that a format has no use for."""

    def create_option(self, name: str, value: Any, *args: Any, **kwargs: Any) -> dict[str, Any]:
        option = super().create_option(name, value, *args, **kwargs)
        option["attrs"]["data-own-pace"] = OFFERED_FORMATS[value].is_self_paced
        return option


def _date_and_time() -> forms.DateTimeInput:
    return forms.DateTimeInput({"type": "datetime-local"}, format="%Y-%m-%dT%H:%M")


def _as_shown(plan: Plan) -> dict[str, Any]:
    most_entries = None if plan.most_entries == MOST_ENTRIES else plan.most_entries
    tiebreaks = dict(zip(_TIEBREAK_FIELDS, plan.tiebreaks or (), strict=False))
    shown = {**asdict(plan), **plan.options, **tiebreaks, "most_entries": most_entries}
    hidden = _NOT_AT_OWN_PACE if format_named(plan.system).is_self_paced else ()
    return {name: value for name, value in shown.items() if name not in hidden}


class PlanForm(VersionedForm, RulesForm):
    merges_changes = True

    name = forms.CharField(label=_("The tournament's name"), max_length=LONGEST_NAME)
    venue = forms.ChoiceField(
        label=_("Where it is played"),
        choices=[(Tournament.Venue.POST, _("By post")), (Tournament.Venue.TABLE, _("At real tables"))],
        required=False,
    )
    table_size = forms.TypedChoiceField(
        label=_("Players at a table"), choices=[(size, size) for size in range(2, MOST_SEATS + 1)], coerce=int
    )
    rounds = forms.IntegerField(label=_("Rounds"), min_value=1, max_value=MOST_ROUNDS, initial=5)
    days_per_round = forms.IntegerField(
        label=_("Days for each round"),
        help_text=_("Leave it empty for 26 hours a move, which is enough for people who read mail once a day."),
        min_value=1,
        max_value=MOST_DAYS_PER_ROUND,
        required=False,
    )
    starts_at = forms.DateTimeField(
        label=_("Planned start"),
        help_text=_("Empty is when entries close, or else in a week. At real tables it then stays open."),
        required=False,
        widget=_date_and_time(),
    )
    starts_by_itself = forms.BooleanField(
        label=_("Start by itself on that date"),
        help_text=_("Without a date or this tick, play begins when you press Start."),
        initial=True,
        required=False,
    )
    is_duplicate = forms.BooleanField(
        label=_("Duplicate"), help_text=_("Every table of a round gets the same deal."), required=False
    )

    entries_close_at = forms.DateTimeField(label=_("Entries close"), required=False, widget=_date_and_time())
    most_entries = forms.IntegerField(label=_("Most players"), min_value=2, max_value=MOST_ENTRIES, required=False)
    last_entry_round = forms.IntegerField(
        label=_("Late entries can begin up to round"),
        help_text=_("1 allows none. Empty allows them until halfway, and at real tables until the end."),
        min_value=1,
        max_value=MOST_ROUNDS,
        required=False,
    )
    most_byes = forms.IntegerField(
        label=_("Byes that a player may ask for"), min_value=0, max_value=MOST_ROUNDS, initial=Plan.most_byes
    )

    chosen = PlayersField(label=_("Only these members may enter"), required=False)

    system = forms.ChoiceField(
        label=_("System"),
        choices=[(name, _(each.title)) for name, each in OFFERED_FORMATS.items()],
        widget=_SystemSelect,
    )
    repeats = forms.ChoiceField(
        label=_("Hold it"),
        choices=[
            ("", _("Once")),
            (Tournament.Repeats.WEEKLY, _("Every week")),
            (Tournament.Repeats.MONTHLY, _("Every month")),
        ],
        help_text=_("Each new one starts by itself, and the club's members are invited."),
        required=False,
        widget=forms.Select({"data-at-own-pace": True}),
    )
    all_at_once = forms.BooleanField(
        label=_("All games at once"),
        help_text=_(
            "For all play all. Everyone plays all their opponents side by side, "
            "so the whole takes as long as one round."
        ),
        required=False,
    )
    has_fixed_dates = forms.BooleanField(
        label=_("Start each round on a fixed date"),
        help_text=_("Otherwise it starts as soon as the last game of the round before has ended."),
        required=False,
    )
    reviews_pairings = forms.BooleanField(
        label=_("Show me the pairings first"),
        help_text=_("You get two days to swap players. Then the round starts by itself."),
        required=False,
    )

    def __init__(
        self, data: Mapping[str, Any] | None = None, club: Club | None = None, plan: Plan | None = None
    ) -> None:
        """`plan` is what it shows at first."""
        super().__init__(data, initial=_as_shown(plan) if plan else None)
        self.fields["chosen"].widget.choices = choices_of(club.players(*MEMBERS).order_by("handle_key") if club else ())
        for name in _ONLY_BY_POST:
            self.fields[name].widget.attrs["data-by-post"] = True
        for name in _ONLY_IN_TURN:
            self.fields[name].widget.attrs["data-in-turn"] = True
        for name in _NOT_AT_OWN_PACE:
            self.fields[name].widget.attrs["data-with-clocks"] = True
        self.zone = timezone.get_current_timezone_name().replace("_", " ")
        self.fields["system"].help_text = " ".join(gettext(each.hint) for each in OFFERED_FORMATS.values() if each.hint)
        choices = [("", "–"), *((code, gettext(tiebreak.title)) for code, tiebreak in TIEBREAKS.items())]
        for place, name in enumerate(_TIEBREAK_FIELDS, 1):
            label = gettext("Tie-break {place}").format(place=place)
            self.fields[name] = forms.ChoiceField(label=label, choices=choices, required=False)

    def proposed(self, option: Option) -> str:
        return option.for_tournaments or option.default

    def common(self) -> list[forms.BoundField]:
        return self._bound(
            "venue",
            "rules",
            LENGTH.name,
            "table_size",
            "system",
            "all_at_once",
            "repeats",
            "rounds",
            "days_per_round",
            "starts_at",
            "starts_by_itself",
            "is_duplicate",
        )

    def folds(self) -> list[tuple[str, str, list[forms.BoundField], bool]]:
        """Each with its title, its hint, its fields and whether it is open. No error is folded away."""
        entries = self._bound("entries_close_at", "most_entries", "last_entry_round", "most_byes")
        options = [field for field in self.option_fields() if field.name != LENGTH.name]
        play = [*options, *self._bound("has_fixed_dates", "reviews_pairings")]
        order = gettext("They apply in this order. Choose none to get the usual ones, which the preview names.")
        folds = [
            (gettext("Entries and byes"), "", entries),
            (gettext("Who may enter"), gettext("Tick nobody to let everyone enter."), [self["chosen"]]),
            (gettext("Pairing and rules"), "", play),
            (gettext("Tie-breaks"), order, self._bound(*_TIEBREAK_FIELDS)),
        ]
        return [(title, hint, held, any(field.errors for field in held)) for title, hint, held in folds]

    def proposed_plan(self) -> Plan:
        """What the form shows before anything is chosen."""
        return Plan("", self["rounds"].initial, options={field.name: field.initial for field in self.option_fields()})

    def plan(self) -> Plan:
        chosen = self.cleaned_data
        given = {field.name: chosen[field.name] for field in fields(Plan) if chosen.get(field.name) is not None}
        tiebreaks = [chosen[name] for name in _TIEBREAK_FIELDS if chosen[name]]
        given["venue"] = chosen["venue"] or self.initial.get("venue", Plan.venue)
        given["all_at_once"] &= given["venue"] == Tournament.Venue.POST
        given["chosen"] = chosen["chosen"] or None
        for name in _NOT_AT_OWN_PACE if format_named(chosen["system"]).is_self_paced else ["repeats"]:
            given.pop(name, None)
        return Plan(**given, options=self.options(), tiebreaks=tiebreaks or None)

    def _bound(self, *names: str) -> list[forms.BoundField]:
        return [self[name] for name in names]
