"""The choices for a challenge, a line-up and a proposal."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from django import forms
from django.db.models import QuerySet
from django.db.models.functions import Lower
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.engine.options import Option
from games.views.rules_form import RulesForm
from games.views.versions import Precondition, Preconditions, VersionedForm
from tournaments.actions.organising import LONGEST_DELAY
from tournaments.actions.plan import MOST_DAYS_PER_ROUND
from tournaments.matches import proposals, wording
from tournaments.matches.models import Match, Proposal
from tournaments.matches.terms import MOST_BOARDS, Terms
from tournaments.models import Club, Table, Tournament
from tournaments.views.acts import PlayerField, reason_field
from tournaments.views.preconditions import get_result_preconditions


class ChallengeForm(RulesForm):
    away = forms.CharField(label=_("The other club"), widget=forms.Select)
    boards = forms.IntegerField(
        label=_("Boards"),
        help_text=_("Each club names one player for each."),
        min_value=1,
        max_value=MOST_BOARDS,
        initial=4,
    )
    is_duplicate = forms.BooleanField(
        label=_("Duplicate"),
        help_text=_("Both clubs hold the same cards. For the card game, on an even number of boards."),
        required=False,
    )
    venue = forms.ChoiceField(
        label=_("Where it is played"),
        choices=[(Tournament.Venue.POST, _("By post")), (Tournament.Venue.TABLE, _("At real tables"))],
    )
    days = forms.IntegerField(
        label=_("Days for the games"),
        help_text=_("Leave it empty for 26 hours a move, which is enough for people who read mail once a day."),
        min_value=1,
        max_value=MOST_DAYS_PER_ROUND,
        required=False,
        widget=forms.NumberInput({"data-by-post": True}),
    )
    meets_at = forms.DateTimeField(
        label=_("When the clubs meet"),
        required=False,
        widget=forms.DateTimeInput({"type": "datetime-local", "data-at-tables": True}, format="%Y-%m-%dT%H:%M"),
    )

    def __init__(self, data: Mapping[str, Any] | None, clubs: QuerySet[Club], away: str = "") -> None:
        super().__init__(data, initial={"away": away})
        self.order_fields(["away", "boards", "rules", "is_duplicate", "venue", "days", "meets_at"])
        self.fields["away"].widget.choices = [("", "–"), *clubs.order_by(Lower("name")).values_list("slug", "name")]

    def proposed(self, option: Option) -> str:
        return option.for_tournaments or option.default

    def terms(self) -> Terms:
        chosen = {name: self.cleaned_data[name] for name in ("rules", "is_duplicate", "venue", "days", "meets_at")}
        return Terms(self.cleaned_data["boards"], options=self.options(), **chosen)


class LineUpForm(VersionedForm):
    def __init__(self, match: Match, club: Club, data: Mapping[str, Any] | None = None) -> None:
        named = {f"board_{board}": player.username for board, player in enumerate(match.line_up(club), 1)}
        super().__init__(data, initial=named, auto_id=f"{club.slug}_%s")
        self.match, self.club = match, club
        members = [("", "–"), *((each.username, label) for each, label in wording.candidates(match, club).items())]
        for board in range(1, match.boards + 1):
            label = gettext("Board {number}").format(number=board)
            self.fields[f"board_{board}"] = PlayerField(label=label, widget=forms.Select(choices=members))

    def get_preconditions(self) -> Preconditions:
        """Once the match has started or was called off, the action refuses a line-up and names that cause."""
        preconditions = super().get_preconditions()
        return (
            preconditions
            if self.match.is_waiting
            else {key: replace(each, is_relevant=False) for key, each in preconditions.items()}
        )

    def names(self) -> list[str]:
        return [self.cleaned_data[name] for name in self.fields]


class ProposalForm(VersionedForm):
    act = forms.CharField(label=_("What you propose"), widget=forms.RadioSelect)
    board = forms.IntegerField(label=_("Board, for a result"), min_value=1, max_value=MOST_BOARDS, required=False)
    days = forms.IntegerField(label=_("Days, for a pause"), min_value=1, max_value=LONGEST_DELAY.days, required=False)
    reason = reason_field()

    def __init__(self, match: Match, club: Club, data: Mapping[str, Any] | None = None) -> None:
        super().__init__(data, auto_id=f"{club.slug}_%s")
        self.match, self.club = match, club
        wins = gettext("A board counts as won by {club}")
        labels: dict[str, str] = {
            Proposal.Act.HOME_WINS: wins.format(club=match.home.name),
            Proposal.Act.DRAW: gettext("A board counts as a draw"),
            Proposal.Act.AWAY_WINS: wins.format(club=match.away.name),
            Proposal.Act.VOID: gettext("A board counts as not played"),
            Proposal.Act.PAUSE: gettext("Stop all clocks"),
            Proposal.Act.RESUME: gettext("End the pause"),
            Proposal.Act.CANCEL: gettext("Cancel the match"),
        }
        offered = proposals.on_offer(match.tournament) if match.tournament else []
        self.fields["act"].widget.choices = self.choices = [(act, labels[act]) for act in offered]
        for name, act in (("board", Proposal.Act.DRAW), ("days", Proposal.Act.PAUSE)):
            if act not in offered:
                del self.fields[name]

    def get_preconditions(self) -> Preconditions:
        """A proposal replaces the club's open one, and a result replaces that of its board."""
        own = Precondition(None, gettext("That proposal is no longer open."))
        if proposal := proposals.open_proposals(self.match).filter(club=self.club).first():
            sentence = gettext("Your club has made a proposal, which yours would replace: {proposal}")
            own = Precondition(
                proposal.pk, sentence.format(proposal=wording.proposal(self.match, proposal.act, proposal.number))
            )
        given = self.cleaned_data if self.is_bound else {}
        return {"proposal": own} | get_board_preconditions(self.match, given.get("act", ""), given.get("board"))

    def number(self) -> int | None:
        return self.cleaned_data.get("days" if self.cleaned_data["act"] == Proposal.Act.PAUSE else "board")


def get_board_preconditions(match: Match, act: str, number: int | None) -> Preconditions:
    """Return the results of all boards, of which only the one that `act` would replace is relevant."""
    tables = Table.objects.filter(round__tournament__match=match)
    return get_result_preconditions(tables, number if act in proposals.RESULTS else None)
