"""A search of the archive, as the parameters of a link."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, date, datetime, time
from typing import Any

from django import forms
from django.http import QueryDict
from django.urls import reverse_lazy
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games import hooks
from games.engine.endings import Result
from games.engine.length import LENGTH
from games.history.archive import names, shelves
from games.history.archive.imports import FIRST_DAY
from games.history.archive.search import EARLIEST, LATEST, Search, Shelf
from games.lib.errors import Refused
from games.lib.text import one_line
from games.notices import story
from games.players.accounts import nobody_called
from games.players.models import Player
from games.views.listing import ENDINGS

LONGEST_NAME = 100
LAST_DAY = date(2999, 1, 1)
HERE, IMPORTED, OWN_IMPORTS = "", "imported", "my_imports"


def rules_choices() -> list[tuple[str, str]]:
    return [(name, gettext(title)) for name, title in story.RULES_TITLES.items()]


class NameField(forms.CharField):
    def __init__(self, label: Any, *, suggests_players: bool = False) -> None:
        suggesting = {"data-suggest": reverse_lazy("archive_names")} if suggests_players else {}
        widget = forms.TextInput({"autocapitalize": "none", "spellcheck": "false", **suggesting})
        super().__init__(label=label, required=False, max_length=LONGEST_NAME, widget=widget)

    def to_python(self, value: Any) -> str:
        return one_line(super().to_python(value) or "")


class DayField(forms.DateField):
    """In ISO 8601 alone, so that a link means the same day in every language."""

    widget = forms.DateInput({"type": "date"}, format="%Y-%m-%d")

    def to_python(self, value: Any) -> date | None:
        typed = one_line(value or "")
        if not typed:
            return None
        try:
            day = date.fromisoformat(typed)
        except ValueError:
            day = date.min
        if not FIRST_DAY <= day <= LAST_DAY:
            sentence = gettext("“{text}” is not a day from 1970 on, written like 2026-03-31.")
            raise forms.ValidationError(sentence.format(text=typed[:40]))
        return day


class SearchForm(forms.Form):
    player = NameField(_("Player"), suggests_players=True)
    opponent = NameField(_("Opponent"), suggests_players=True)
    result = forms.ChoiceField(
        label=_("Player's result"),
        choices=[("", _("Any")), (Result.WON, _("Won")), (Result.LOST, _("Lost")), (Result.DRAWN, _("Drawn"))],
        required=False,
    )
    source = forms.ChoiceField(
        label=_("Games"),
        choices=[(HERE, _("Played here")), (IMPORTED, _("Imported")), (OWN_IMPORTS, _("My imports"))],
        required=False,
    )
    rules = forms.ChoiceField(
        label=_("Rules"), choices=lambda: [("", gettext("Any")), *rules_choices()], required=False
    )
    length = forms.ChoiceField(
        label=_(LENGTH.question),
        choices=[("", _("Any")), *((choice.value, _(choice.term)) for choice in LENGTH.choices)],
        required=False,
    )
    ending = forms.ChoiceField(label=_("Ending"), choices=[("", _("Any")), *ENDINGS.items()], required=False)
    since = DayField(label=_("From"), required=False)
    until = DayField(label=_("Until"), required=False)

    def __init__(self, data: QueryDict, viewer: Player | None) -> None:
        super().__init__(data)
        self.viewer = viewer
        self.fields |= {scope.name: NameField(scope.label) for scope in hooks.archive_scopes}
        self.scope_names: list[str] = []
        self.search = Search()
        self.only_in_imports = ""
        """The name that turned the search to the imported games."""

    def link(self) -> str:
        """The parameters that say something."""
        given = QueryDict(mutable=True)
        given.update({name: self.data[name] for name in self.fields if self.data.get(name)})
        return given.urlencode()

    def further_fields(self) -> list[forms.BoundField]:
        return list(self)[4:]

    def has_further_terms(self) -> bool:
        return any(field.data for field in self.further_fields())

    def clean(self) -> None:
        if self.errors:
            return
        chosen = self.cleaned_data
        if chosen["result"] and not chosen["player"]:
            self.add_error("player", gettext("Name the player whose result you mean."))
        keys = self._player_keys()
        among_imports = chosen["source"] != HERE
        if chosen["since"] and chosen["until"] and chosen["since"] > chosen["until"]:
            self.add_error(None, gettext("The last day is before the first."))
        # An imported game has a date and no time of day, which is the same in every zone.
        zone = UTC if among_imports else timezone.get_current_timezone()
        since = datetime.combine(chosen["since"], time.min, zone) if chosen["since"] else EARLIEST
        until = datetime.combine(chosen["until"], time.max, zone) if chosen["until"] else LATEST
        bounded, growing = self._scope_shelves(among_imports)
        own = [Shelf(shelves.player_shelf(*keys), chosen["result"])] if keys else []
        found = (*bounded, *own, *self._uploader_shelves(), *growing)
        self.search = Search(found, chosen["rules"], chosen["ending"], since, until, among_imports, chosen["length"])

    def _player_keys(self) -> Sequence[object]:
        """A name that no account has, but an imported game does, turns the search to the imports."""
        typed = {field: name for field in ("player", "opponent") if (name := self.cleaned_data.get(field))}
        if self.cleaned_data["source"] == HERE:
            accounts = {field: self._account(field, name) for field, name in typed.items()}
            if not self.only_in_imports:
                return [account.pk for account in accounts.values() if account]
            self.data = self.data.copy()  # type: ignore[attr-defined]
            self.data["source"] = self.cleaned_data["source"] = IMPORTED
        return [shelves.name_key(self._name_in_imports(name)) for name in typed.values()]

    def _account(self, field: str, name: str) -> Player | None:
        try:
            account = names.account_called(name, self.viewer)
        except Refused as refusal:
            self.add_error(field, refusal.message)
            return None
        if account is None and names.is_in_imports(name, self.viewer):
            self.only_in_imports = name
        elif account is None:
            self.add_error(field, nobody_called(name))
            if similar := ", ".join(each.label for each in names.suggestions(name, self.viewer)):
                self.add_error(field, gettext("Similar names: {names}.").format(names=similar))
        return account

    def _name_in_imports(self, name: str) -> str:
        """A game that was noted for a club's result has its players' handles."""
        with suppress(Refused):
            if not names.is_in_imports(name, self.viewer) and (account := names.account_called(name, self.viewer)):
                return account.username
        return name

    def _uploader_shelves(self) -> list[Shelf]:
        if self.cleaned_data["source"] != OWN_IMPORTS:
            return []
        if self.viewer is None:
            self.add_error("source", gettext("Log in to see your imports."))
            return []
        return [Shelf(shelves.uploader_shelf(self.viewer.pk))]

    def _scope_shelves(self, among_imports: bool) -> tuple[list[Shelf], list[Shelf]]:
        bounded: list[Shelf] = []
        growing: list[Shelf] = []
        for scope in hooks.archive_scopes:
            if not (typed := self.cleaned_data[scope.name]):
                continue
            if among_imports:
                self.add_error(scope.name, gettext("Leave this empty to search among imported games."))
                continue
            try:
                scope_id, name = scope.find_as(typed, self.viewer) if scope.find_as else scope.find(typed)
            except Refused as refusal:
                self.add_error(scope.name, refusal.message)
            else:
                self.scope_names.append(name)
                (bounded if scope.is_bounded else growing).append(Shelf(scope.shelf(scope_id)))
        return bounded, growing
