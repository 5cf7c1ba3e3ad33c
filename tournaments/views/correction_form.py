"""Setting the result of one table."""

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _

from games.views.versions import Preconditions, VersionedForm
from tournaments.models import Table
from tournaments.views.acts import reason_field
from tournaments.views.preconditions import get_result_preconditions
from tournaments.views.tables import Seated

NOT_PLAYED = 0


class CorrectionForm(VersionedForm):
    def __init__(self, table: Seated, data: QueryDict | None) -> None:
        super().__init__(data)
        self.table = table
        self.seats = [f"seat_{seat}" for seat in range(len(table.chairs))]
        self.is_void = data is not None and "void" in data
        places = [(place, _("Place {place}").format(place=place)) for place in range(1, len(self.seats) + 1)]
        for name, chair in zip(self.seats, table.chairs, strict=True):
            self.fields[name] = forms.TypedChoiceField(
                label=chair.player.introduction,
                choices=[("", "–"), *places, (NOT_PLAYED, _("Did not play"))],
                coerce=int,
                initial=chair.place,
                required=not self.is_void,
            )
        self.fields["reason"] = reason_field()

    def get_preconditions(self) -> Preconditions:
        return (
            get_result_preconditions(Table.objects.filter(game=self.table.game_id), self.table.number)
            | super().get_preconditions()
        )

    def places(self) -> list[int | None]:
        return [None if self.is_void else self.cleaned_data[name] or None for name in self.seats]
