"""What an organiser can do, each as a form that calls its action."""

from collections.abc import Iterable, Sequence
from datetime import timedelta
from typing import Any, ClassVar

from django import forms
from django.db import transaction
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from games.players.models import Player
from games.views.versions import Preconditions, VersionedForm
from tournaments import actions
from tournaments.actions.organising import LONGEST_DELAY, LONGEST_MESSAGE
from tournaments.actions.plan import MOST_ROUNDS
from tournaments.admission import disqualified
from tournaments.models import LONGEST_REASON, MEMBERS, Tournament


class PlayerField(forms.CharField):
    """Takes any name: the list may be out of date, and the action says best what is wrong."""

    widget: Any = forms.Select


class PlayersField(forms.MultipleChoiceField):
    """Takes any names, as `PlayerField` does."""

    widget = forms.CheckboxSelectMultiple

    def valid_value(self, value: str) -> bool:
        return True


def choices_of(players: Iterable[Player]) -> list[tuple[str, str]]:
    return [(player.username, player.introduction) for player in players]


def reason_field() -> forms.CharField:
    return forms.CharField(label=_("Reason"), help_text=_("It goes into the public log."), max_length=LONGEST_REASON)


def _days_field(label: StrOrPromise) -> forms.IntegerField:
    return forms.IntegerField(label=label, min_value=1, max_value=LONGEST_DELAY.days)


class Act(VersionedForm):
    key: ClassVar[str]
    title: ClassVar[StrOrPromise]
    hint: StrOrPromise
    button: ClassVar[StrOrPromise]
    done: ClassVar[StrOrPromise]
    action: ClassVar[Any]
    """Its parameters are named like the fields."""
    is_additive: ClassVar[bool] = False
    """True if it overwrites nothing, and so needs no version."""

    def __init__(self, data: QueryDict | None, players: Sequence[Player] | None, preconditions: Preconditions) -> None:
        """Without a list of players, their names are typed."""
        super().__init__(data, auto_id=f"{self.key}_%s")
        self.preconditions = preconditions
        for field in self.fields.values():
            if not isinstance(field, PlayerField):
                continue
            if players is None:
                field.widget = forms.TextInput({"autocapitalize": "none", "autocomplete": "off"})
                field.help_text = _("Type their player name. Where two names are shown, it is the one in brackets.")
            else:
                field.widget.choices = [("", "–"), *choices_of(players)]

    def get_preconditions(self) -> Preconditions:
        return self.preconditions

    def offer(self, tournament: Tournament) -> bool:
        """Fills in the choices that only this act has. False if there are none."""
        return True

    def do(self, tournament_id: int, organiser: Player) -> None:
        type(self).action(tournament_id, organiser, **self.arguments())

    def arguments(self) -> dict[str, Any]:
        return self.cleaned_data


class Delay(Act):
    def offer(self, tournament: Tournament) -> bool:
        return tournament.is_by_post

    def arguments(self) -> dict[str, Any]:
        given = dict(self.cleaned_data)
        return {"time": timedelta(days=given.pop("days")), **given}


class Start(Act):
    key, action = "start", actions.start
    title = button = _("Start the tournament")
    hint = _("The calendar counts from that moment. Every later round starts by itself.")
    done = _("The tournament has started. The first round is paired in a moment.")
    rounds = forms.IntegerField(label=_("Rounds to play"), min_value=1, max_value=MOST_ROUNDS, required=False)
    allow_repeats = forms.BooleanField(label=_("Allow players to meet twice"), required=False)

    def offer(self, tournament: Tournament) -> bool:
        if tournament.all_at_once:
            self.hint = _("The calendar counts from that moment. All games begin at once.")
        return True


class EnterMembers(Act):
    key, action = "enter", actions.enter_member
    is_additive = True
    title, button = _("Enter members"), _("Enter them")
    hint = _("Each is told by mail, and can withdraw.")
    done = _("They are entered.")
    names = PlayersField(label=_("Members"))

    def offer(self, tournament: Tournament) -> bool:
        playing = tournament.entries.filter(is_withdrawn=False).values("player")
        members = tournament.club.players(*MEMBERS).exclude(pk__in=playing).exclude(pk__in=disqualified(tournament))
        self.fields["names"].widget.choices = choices = choices_of(members.order_by("handle_key"))
        return bool(choices)

    @transaction.atomic
    def do(self, tournament_id: int, organiser: Player) -> None:
        for name in self.cleaned_data["names"]:
            actions.enter_member(tournament_id, organiser, name)


class Approve(Act):
    key, action = "approve", actions.approve
    title = button = _("Approve the pairings")
    hint = _("The round starts at once, unless it has a fixed date or the clocks are stopped.")
    done = _("The pairings are approved.")


class Swap(Act):
    key, action = "swap", actions.swap
    title, button = _("Swap two players"), _("Swap them")
    hint = _("Each takes the other's seat. Check that nobody meets an opponent again.")
    done = _("The two have changed places.")
    one = PlayerField(label=_("Player"))
    other = PlayerField(label=_("Changes places with"))
    reason = reason_field()


class Extend(Delay):
    key, action = "extend", actions.extend
    title, button = _("Give a player more time"), _("Extend the clock")
    hint = _("If the game could then outlast its round, the calendar moves too.")
    done = _("The clock is extended.")
    name = PlayerField(label=_("Player"))
    days = _days_field(_("Days to add"))
    reason = reason_field()


class Postpone(Delay):
    key, action = "postpone", actions.postpone
    title = button = _("Move the last day")
    hint = _("It moves for everyone, and every entrant gets a mail.")
    done = _("The last day is moved.")
    days = _days_field(_("Days to add"))
    reason = reason_field()


class CloseEntries(Act):
    key, action = "close_entries", actions.close_entries
    title = button = _("Close the entries")
    hint = _("Nobody else can enter, and the tournament ends as soon as all have finished.")
    done = _("The entries are closed.")
    reason = reason_field()


class StopRepeating(Act):
    key, action = "stop_repeating", actions.stop_repeating
    title = button = _("End the series")
    hint = _("This tournament is played to its end, and no further one starts.")
    done = _("No further tournament of this series will start.")
    reason = reason_field()


class Pause(Delay):
    key, action = "pause", actions.pause
    title, button = _("Pause the tournament"), _("Stop all clocks")
    hint = _("The calendar moves by as much. The clocks start again by themselves, or earlier if you say so.")
    done = _("All clocks are stopped.")
    days = _days_field(_("Days to pause"))
    reason = reason_field()


class Resume(Act):
    key, action = "resume", actions.resume
    title, button = _("End the pause"), _("Start the clocks")
    hint = _("The calendar gets back what the pause did not use.")
    done = _("The clocks run again.")
    reason = reason_field()


class Remove(Act):
    key, action = "remove", actions.remove
    title, button = _("Withdraw a player"), _("Withdraw the player")
    hint = _("They are not paired again. A game that has begun goes on.")
    done = _("The player is withdrawn.")
    name = PlayerField(label=_("Player"))
    reason = reason_field()

    def offer(self, tournament: Tournament) -> bool:
        if tournament.format.is_self_paced:
            self.hint = _("They get no more reminders and keep their score. The end does not wait for them.")
        return True


class Disqualify(Act):
    key, action = "disqualify", actions.disqualify
    title, button = _("Disqualify a player"), _("Disqualify the player")
    hint = _("They lose a game that has begun, are ranked last, and cannot come back.")
    done = _("The player is disqualified.")
    name = PlayerField(label=_("Player"))
    reason = reason_field()


class Reinstate(Act):
    key, action = "reinstate", actions.reinstate
    title = button = _("Lift a disqualification")
    hint = _("The player is told, and may come back.")
    done = _("The disqualification is lifted.")
    name = PlayerField(label=_("Player"))
    reason = reason_field()

    def offer(self, tournament: Tournament) -> bool:
        choices = choices_of(disqualified(tournament).order_by("handle_key"))
        self.fields["name"].widget, self.fields["name"].help_text = forms.Select(choices=choices), ""
        return bool(choices)


class Announce(Act):
    key, action = "announce", actions.announce
    is_additive = True
    title, button = _("Write to all entrants"), _("Send the message")
    hint = _("Each gets it by mail, and it goes into the public log.")
    done = _("Your message is on its way.")
    message = forms.CharField(label=_("Message"), widget=forms.Textarea({"rows": 5, "maxlength": LONGEST_MESSAGE}))


class Cancel(Act):
    key, action = "cancel", actions.cancel
    title, button = _("Cancel the tournament"), _("Cancel it for good")
    hint = _("Games that still run become void, and every entrant gets a mail.")
    done = _("The tournament is cancelled.")
    reason = reason_field()
    is_sure = forms.BooleanField(label=_("I know that this cannot be undone"))

    def arguments(self) -> dict[str, Any]:
        return {"reason": self.cleaned_data["reason"]}


ACTS = {
    act.key: act
    for act in (
        Start,
        EnterMembers,
        Approve,
        Swap,
        Resume,
        Announce,
        Extend,
        Pause,
        Postpone,
        CloseEntries,
        StopRepeating,
        Remove,
        Disqualify,
        Reinstate,
        Cancel,
    )
}
