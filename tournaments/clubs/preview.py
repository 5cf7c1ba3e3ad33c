"""What importing a roster would do to a club. It changes nothing."""

from dataclasses import dataclass, field

from games.players.models import Player
from tournaments.clubs import roll
from tournaments.clubs.actions import Role
from tournaments.clubs.importing import Remark, get_duplicate_message, in_order, not_asked_sentence, with_holders_first
from tournaments.clubs.invitations import roles_by_address
from tournaments.clubs.matching import CandidateIndex, PossibleDuplicateError, identify_person, split_name
from tournaments.files.roster import Person
from tournaments.models import MEMBERS, Club

MOST_OFFERS = 300
"""Each is a field of the form, of which Django takes 1,000. The rest stay problems."""


@dataclass
class Preview:
    new: list[Person] = field(default_factory=list)
    offers: list[Person] = field(default_factory=list)
    """Those who share an address or have none. Each is taken only with a tick."""
    known: int = 0
    remarks: list[Remark] = field(default_factory=list)


def preview_of(club: Club, organiser: Player, people: list[Person], remarks: list[Remark]) -> Preview:
    by_address, index = roles_by_address(club), CandidateIndex(club, organiser)

    def find_player(person: Person) -> Player | None:
        """Match only names that `organiser` can read, or a roster could test guesses at the owner of an address."""
        for candidate in index.find_equal(split_name(person.name)):
            if candidate.membership.invited_address == person.address:
                return candidate.membership.player
        player = roll.namesake_at_address(person)
        return player if club.role_of(player) in MEMBERS else None

    def role_of(person: Person) -> str | None:
        if not person.address:
            return next((each.membership.role for each in index.find_equal(split_name(person.name))), None)
        return club.role_of(find_player(person)) if person.is_sharing else by_address.get(person.address)

    offers = [remark.offer for remark in remarks if remark.offer]
    # Those whom the club may know already come last, so that importing again reaches the next ones.
    offers = sorted(offers, key=lambda person: bool(index.find_equal(split_name(person.name))))
    surplus = set(offers[MOST_OFFERS:])
    preview = Preview(remarks=[remark for remark in remarks if not remark.offer or remark.offer in surplus])
    for person in with_holders_first([*people, *offers[:MOST_OFFERS]], find_player):
        role = role_of(person)
        if role in (*MEMBERS, Role.INVITED):
            preview.known += 1
        elif role:
            preview.remarks.append(Remark(person.row, person.sheet, not_asked_sentence(person, role)))
        elif message := _get_match_message(index, person):
            preview.remarks.append(Remark(person.row, person.sheet, message))
        else:
            (preview.offers if person.needs_a_tick else preview.new).append(person)
    preview.remarks = in_order(preview.remarks)
    return preview


def _get_match_message(index: CandidateIndex, person: Person) -> str:
    """Return the problem that importing `person` would report, or "" if they are new."""
    try:
        identify_person(index, person.name, person.address)
    except PossibleDuplicateError as error:
        return get_duplicate_message(error)
    return ""
