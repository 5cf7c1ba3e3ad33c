"""Who came, and what a table scored."""

import unicodedata
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.text import Truncator
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.lib.text import one_line
from games.players.models import Player
from games.views.versions import MAX_QUOTED_LENGTH, Precondition, Preconditions, VersionedForm
from tournaments.actions.desk import could_come
from tournaments.actions.results import HIGHEST_TOTAL
from tournaments.clubs.matching import Question
from tournaments.entrants import Outcome
from tournaments.models import LONGEST_NAME, Round, Tournament
from tournaments.views.evenings.room import RealTable, Seat, names_of
from tournaments.views.preconditions import get_progress_preconditions


class AttendanceForm(VersionedForm):
    merges_changes = True

    present = forms.TypedMultipleChoiceField(coerce=int, required=False, widget=forms.CheckboxSelectMultiple)
    newcomer = forms.CharField(
        label=_("Name"),
        help_text=_("They become a member without an e-mail address, and are ticked."),
        max_length=LONGEST_NAME,
        required=False,
    )

    def __init__(self, tournament: Tournament, data: QueryDict | None = None) -> None:
        playing = tournament.entries.filter(is_withdrawn=False).values_list("player", flat=True)
        super().__init__(data, initial={"present": list(playing)})
        self.tournament = tournament
        self.questions: list[Question] = []
        self.players = {player.pk: player for player in could_come(tournament) | Player.objects.filter(pk__in=playing)}
        choices = sorted(names_of(self.players.values()).items(), key=lambda choice: _as_in_a_list(choice[1]))
        self.fields["present"].widget.choices = self.fields["present"].choices = choices  # type: ignore[attr-defined]

    def get_preconditions(self) -> Preconditions:
        return get_progress_preconditions(self.tournament) | super().get_preconditions()

    def can_resubmit(self) -> bool:
        tournament = self.tournament
        is_being_paired = tournament.due_at and tournament.status == Tournament.Status.PLAYING
        return not (tournament.is_over or is_being_paired or tournament.rounds.filter(state=Round.State.PLAYING))

    def those_present(self) -> list[Player]:
        return [self.players[pk] for pk in self.cleaned_data["present"]]


def _as_in_a_list(name: str) -> str:
    """Ä comes with A, and not after Z."""
    return unicodedata.normalize("NFKD", name).casefold()


class TotalsForm(VersionedForm):
    """Fields are named by player, so that a page from before a new pairing cannot score for someone else."""

    checked_message = _("{label} is now marked as not having played.")
    unchecked_message = _("{label} is now marked as having played.")

    def __init__(self, table: RealTable, data: QueryDict | None = None) -> None:
        super().__init__(data)
        self.seats = table.seats
        for seat in self.seats:
            digits = {"inputmode": "numeric", "autocomplete": "off", "enterkeyhint": "next"}
            self.fields[_total(seat)] = forms.IntegerField(
                label=seat.name,
                min_value=0,
                max_value=HIGHEST_TOTAL,
                required=False,
                initial=seat.sitting.total,
                widget=forms.TextInput(digits | {"autofocus": seat is self.seats[0] and not table.is_done}),
            )
            was_away = seat.sitting.outcome == Outcome.FORFEIT_LOSS
            self.fields[_away(seat)] = forms.BooleanField(label=seat.name, required=False, initial=was_away)

    def get_preconditions(self) -> Preconditions:
        sentence = gettext("At this table now: {names}.").format(names=", ".join(seat.name for seat in self.seats))
        return {"players": Precondition(sorted(map(_total, self.seats)), sentence)} | super().get_preconditions()

    def has_other_players(self) -> bool:
        """Return True if the submitted data has a total for a player who is not at this table."""
        return any(key.startswith("total_") and key not in self.fields for key in self.data)

    def total_fields(self) -> list[forms.BoundField]:
        return [self[_total(seat)] for seat in self.seats]

    def away_fields(self) -> list[forms.BoundField]:
        return [self[_away(seat)] for seat in self.seats]

    def is_anyone_away(self) -> bool:
        return any(field.value() for field in self.away_fields())

    def clean(self) -> dict[str, Any]:
        """An empty box is an oversight, except for someone who had nobody to play."""
        playing = [seat for seat in self.seats if not self.cleaned_data[_away(seat)]]
        for seat in playing if len(playing) > 1 else []:
            if self.cleaned_data.get(_total(seat), 0) is None:
                self.add_error(_total(seat), gettext("This total is missing."))
        return self.cleaned_data

    def totals(self) -> dict[str, int | None]:
        given = self.cleaned_data
        return {
            seat.sitting.entry.player.username: None if given[_away(seat)] else given[_total(seat)] or 0
            for seat in self.seats
        }


def describe_submitted_totals(tournament: Tournament, data: QueryDict) -> list[str]:
    """Return sentences that quote the `data` of a `TotalsForm` whose table has been deleted or has other players."""
    names = names_of(could_come(tournament) | Player.objects.filter(pk__in=tournament.entries.values("player")))
    labels = {f"total_{player_id}": name for player_id, name in names.items()}
    totals = [
        f"{labels.get(key, '')} {Truncator(one_line(str(total))).chars(MAX_QUOTED_LENGTH)}".strip()
        for key, total in data.items()
        if key.startswith("total_") and total
    ]
    absent_names = [name for player_id, name in names.items() if data.get(f"away_{player_id}")]
    sentences = [gettext("You entered: {values}.").format(values=", ".join(totals))] if totals else []
    if absent_names:
        sentences.append(f"{gettext('Someone did not play')}: {', '.join(absent_names)}.")
    return sentences


def _total(seat: Seat) -> str:
    return f"total_{seat.sitting.entry.player_id}"


def _away(seat: Seat) -> str:
    return f"away_{seat.sitting.entry.player_id}"
