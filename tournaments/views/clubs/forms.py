"""What organisers fill in."""

import re
from collections.abc import Iterator
from typing import Any

from django import forms
from django.utils.text import slugify
from django.utils.translation import gettext_lazy as _

from games.lib.errors import Refused
from games.lib.text import one_line
from games.players.models import Player
from games.players.typed import QUOTED
from games.visibility import visible_player
from tournaments.clubs.couples import split_couple
from tournaments.clubs.invitations import Invitee
from tournaments.clubs.matching import Question
from tournaments.files.roster.mailboxes import mailboxes_in
from tournaments.models import LONGEST_NAME

MOST_TYPED = 200


class ClubForm(forms.Form):
    name = forms.CharField(label=_("The club's name"), max_length=LONGEST_NAME)
    is_open = forms.BooleanField(
        label=_("Anyone may join"),
        help_text=_("And so enter its tournaments and leagues. Otherwise an organiser invites or admits each member."),
        required=False,
    )
    members_only = forms.BooleanField(
        label=_("Only members can see the club"),
        help_text=_("With its names, tournaments and games. People join by invitation, and its games are not rated."),
        required=False,
    )

    def clean(self) -> dict[str, Any]:
        """`members_only` implies by invitation, so that clearing it later does not open the club."""
        if self.cleaned_data["members_only"]:
            self.cleaned_data["is_open"] = False
        return self.cleaned_data


class InvitationForm(forms.Form):
    people = forms.CharField(
        label=_("Player names or e-mail addresses"),
        help_text=_("One on each line, or with commas between them. Each gets one mail, and joins only by saying yes."),
        max_length=100 * MOST_TYPED,
        widget=forms.Textarea({"rows": 3, "autocapitalize": "none", "spellcheck": "false"}),
    )

    def __init__(self, organiser: Player, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.organiser = organiser
        self.questions: list[Question] = []

    def clean_people(self) -> list[Invitee]:
        typed = (one_line(part).strip(", ") for part in _parts(self.cleaned_data["people"]))
        try:
            invitees = list(dict.fromkeys(invitee for part in typed for invitee in _invitees(part, self.organiser)))
        except Refused as refusal:
            raise forms.ValidationError(refusal.message) from refusal
        if not 0 < len(invitees) <= MOST_TYPED:
            raise forms.ValidationError(_("Name 1 to {limit} people, or import a list.").format(limit=MOST_TYPED))
        return invitees


class RosterForm(forms.Form):
    file = forms.FileField(label=_("Member list (CSV, XLSX or vCard)"))


def _parts(typed: str) -> Iterator[str]:
    """A name in quotation marks begins a new person, and may hold any sign."""
    for number, piece in enumerate(re.split(rf"((?:{QUOTED}) *<[^<>]*>)", typed)):
        yield from [piece] if number % 2 else re.split(r"[\n;]|(?<=>)", piece)


def _invitees(part: str, organiser: Player) -> list[Invitee]:
    """A comma parts two people, except in `Last, First <address>`."""
    pieces = [piece for found in re.findall(rf"(?:{QUOTED}|<[^<>]*>|[^,])+", part) if (piece := found.strip())]
    if len(pieces) > 1 and part.endswith(">") and _are_one_person(pieces[-2], pieces[-1], organiser):
        pieces[-2:] = [", ".join(pieces[-2:])]
    invitees = []
    for piece in pieces:
        people = [(box.address, name) for box in mailboxes_in(piece) for name in split_couple(box.name, box.address)]
        invitees += [Invitee(address, name) for address, name in people] or [Invitee(piece)]
    return invitees


def _are_one_person(before: str, mailbox: str, organiser: Player) -> bool:
    """In doubt they are two. A surname that is taken for a player is reported, while a lost player would not be."""
    name, _bracket, address = mailbox.rpartition("<")
    if "@" in before + name or not name.strip() or re.match(QUOTED, name) or visible_player(before, organiser):
        return False
    is_in_the_address = slugify(before.split()[-1]) in re.split(r"[\W\d_]+", address.lower())
    has_no_surname = all(" " not in each for each in split_couple(name.strip(), address.removesuffix(">")))
    return is_in_the_address or " " in before or (has_no_surname and not before.islower())
