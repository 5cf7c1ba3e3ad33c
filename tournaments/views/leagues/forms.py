"""The choices for a league, and what its organisers can do, each as a form that calls its action."""

from typing import Any, ClassVar

from django import forms
from django.db import transaction
from django.utils.translation import gettext_lazy as _

from games.engine.options import Option
from games.players.models import Player
from games.views.rules_form import RulesForm
from tournaments.leagues import joining, organising
from tournaments.leagues.plan import LARGEST_DIVISION, LONGEST_BREAK, USUALLY_PROMOTED, LeaguePlan
from tournaments.models import LONGEST_NAME
from tournaments.views import acts
from tournaments.views.acts import Act, PlayerField, reason_field


class LeagueForm(RulesForm):
    name = forms.CharField(label=_("The league's name"), max_length=LONGEST_NAME)
    division_size = forms.IntegerField(
        label=_("Most players in a division"),
        help_text=_("Each plays all the others at the same time."),
        min_value=2,
        max_value=LARGEST_DIVISION,
        initial=LeaguePlan.division_size,
    )
    promoted = forms.IntegerField(
        label=_("Players who go up and down"), min_value=1, max_value=LARGEST_DIVISION // 2, initial=USUALLY_PROMOTED
    )
    break_days = forms.IntegerField(
        label=_("Days between seasons"), min_value=0, max_value=LONGEST_BREAK, initial=LeaguePlan.break_days
    )

    def proposed(self, option: Option) -> str:
        return option.for_tournaments or option.default

    def in_order(self) -> list[forms.BoundField]:
        numbers = (self[name] for name in ("division_size", "promoted", "break_days"))
        return [self["name"], self["rules"], *self.option_fields(), *numbers]

    def plan(self) -> LeaguePlan:
        chosen = {name: self.cleaned_data[name] for name in self.declared_fields}
        return LeaguePlan(**chosen, options=self.options())


class Start(Act):
    key, action = "start", organising.start
    title = button = _("Start the league")
    hint = _("The first divisions go by rating. Every later season starts by itself.")
    done = _("The league has started. The games begin in a moment.")


class EnterMembers(acts.EnterMembers):
    @transaction.atomic
    def do(self, league_id: int, organiser: Player) -> None:
        for name in self.cleaned_data["names"]:
            joining.enter_member(league_id, organiser, name)


class Move(Act):
    key, action = "move", organising.move
    title, button = _("Move a player to another division"), _("Move the player")
    hint = _("It counts from the next season. Others make room, so that the divisions stay even.")
    done = _("The player is moved.")
    name = PlayerField(label=_("Player"))
    level = forms.IntegerField(
        label=_("Division"), help_text=_("1 is the top. Empty takes a move back."), min_value=1, required=False
    )
    reason = reason_field()


class Pause(acts.Pause):
    action: ClassVar[Any] = organising.pause
    title = _("Pause the league")
    hint = _("The clocks of all divisions stop, and no season starts. It goes on by itself, or earlier if you say so.")
    done = _("The league is paused.")


class Resume(acts.Resume):
    action: ClassVar[Any] = organising.resume


class Remove(acts.Remove):
    action: ClassVar[Any] = joining.remove
    hint = _("They are not in the next season. Games that have begun go on.")


class Announce(acts.Announce):
    action: ClassVar[Any] = organising.announce


class End(Act):
    key, action = "end", organising.end
    title, button = _("End the league"), _("End it for good")
    hint = _("A season that has begun is played out. No other follows, and every player gets a mail.")
    done = _("No other season will start.")
    reason = reason_field()
    is_sure = forms.BooleanField(label=_("I know that this cannot be undone"))

    def arguments(self) -> dict[str, Any]:
        return {"reason": self.cleaned_data["reason"]}


ACTS: dict[str, type[Act]] = {act.key: act for act in (Start, EnterMembers, Move, Resume, Announce, Pause, Remove, End)}
