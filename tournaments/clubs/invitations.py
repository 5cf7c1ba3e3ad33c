"""Asking people to join. Nobody becomes a member until they say yes."""

from dataclasses import dataclass
from datetime import datetime

from django.db import transaction
from django.db.models import Exists, OuterRef
from django.utils.translation import gettext as _

from games.lib.errors import Conflict, Refused
from games.lib.limits.rates import DAY, Rate
from games.lib.text import one_line
from games.outbox.models import Mail
from games.players import guests
from games.players.accounts import clean_address
from games.players.models import INVITATION_RETENTION, LONGEST_DISPLAY_NAME, Player
from games.players.sharing import someone_called
from games.visibility import player_invited_by
from tournaments.clubs.actions import Role, check_organiser, lock
from tournaments.clubs.matching import UNATTENDED, Candidate, CandidateIndex, MatchPolicy, identify_person, split_name
from tournaments.clubs.merge_requests import create_merge_request
from tournaments.models import LONGEST_NAME, MEMBERS, Club, Membership
from tournaments.notices import clubs
from tournaments.notices.friends import account_offered

PER_CLUB = Rate("invitations of a club", 2_000, DAY)
PER_ORGANISER = Rate("invitations of an organiser", 3_000, DAY)
# Taking an invitation back and sending it again must not become a way to pester someone.
PER_PERSON = Rate("invitations of a club to one person", 2, 7 * DAY)
# Nor must founding one club after another.
FROM_ALL_CLUBS = Rate("invitations of all clubs to one person", 10, DAY)
EXPIRY_BATCH_SIZE = 200


@dataclass(frozen=True)
class Invitee:
    contact: str
    """An e-mail address or a player name."""
    name: str = ""
    is_sharing: bool = False
    """True if the address is or will be another person's. Whoever reads it is asked to agree."""


@transaction.atomic
def invite(club: Club, organiser: Player, invitee: Invitee, policy: MatchPolicy = UNATTENDED) -> bool:
    """False for someone who is a member or invited already, and gets no mail.

    If the organiser confirms that the invitee is a member without an address, those results follow on joining.
    """
    check_organiser(lock(club), organiser)
    address = clean_address(invitee.contact) if "@" in invitee.contact else ""
    name, is_sharing = one_line(invitee.name)[:LONGEST_NAME], invitee.is_sharing
    if is_sharing:
        player = someone_called(name[:LONGEST_DISPLAY_NAME], address)
    else:
        player = guests.addressee(address, name) if address else _person_named(invitee.contact, organiser)
    is_known = check_membership(club, player, name if is_sharing else address or one_line(invitee.contact))
    if is_known and (is_sharing or not (address and name) or policy.answers is None):
        return False
    index = policy.load_index(club, organiser)
    holder = index.by_player_id.get(player.pk) if player else None
    if is_known and (holder is None or _has_name(index, holder, name, address)):
        return False
    known_name = player.get_full_name() if player and not address else name
    match = identify_person(index, known_name, address, policy, holder)
    if match and not match.player.is_offline:
        return not check_membership(club, match.player, known_name or address)
    if is_sharing or holder:
        player = guests.sharing_invitee(address, organiser, name)
        if check_membership(club, player, name):
            return False
    elif player is None or player.is_guest:
        player = guests.invitee(address, organiser, name)
    _ask(club, organiser, player, name, address)
    if match:
        create_merge_request(club, match.player, player)
    return True


def _has_name(index: CandidateIndex, holder: Candidate, name: str, address: str) -> bool:
    """A non-member's own names are not compared, or the answer would tell whose account has `address`."""
    membership = holder.membership
    is_called_so = membership.role in MEMBERS and someone_called(name, address) == membership.player
    return is_called_so or holder in index.find_equal(split_name(name))


def delete_expired_invitations(now: datetime) -> None:
    """Delete invitations, and the mails that offer an account, once they are `INVITATION_RETENTION` old."""
    cutoff = now - INVITATION_RETENTION
    expired = Membership.objects.filter(role=Role.INVITED, since__lte=cutoff)
    for club in Club.objects.filter(pk__in=list(expired.values_list("club", flat=True)[:EXPIRY_BATCH_SIZE])):
        with transaction.atomic():
            expired.filter(club=lock(club)).delete()
    offers = Mail.objects.filter(player=None, notice=account_offered.name, queued_at__lte=cutoff)
    if offer_ids := list(offers.values_list("pk", flat=True)[:EXPIRY_BATCH_SIZE]):
        Mail.objects.filter(pk__in=offer_ids).delete()


def has_membership() -> Exists:
    """A condition on guests. One who has declined stays on record, so that the club cannot ask again."""
    return Exists(Membership.objects.filter(player=OuterRef("pk")))


def check_membership(club: Club, player: Player | None, contact: str) -> bool:
    """Return True for a member or invitee. Raise `Conflict` for someone who has declined or is banned."""
    role = club.role_of(player)
    if role == Role.DECLINED:
        raise Conflict("declined", declined_sentence(contact))
    if role == Role.BANNED:
        raise Conflict("banned", _("{name} is banned from the club. Lift the ban first.").format(name=contact))
    return bool(role)


def _ask(club: Club, organiser: Player, player: Player, name: str, address: str) -> None:
    if address:
        guests.count_invitation(address)
    _count(club, organiser, player, address or player.username)
    club.memberships.create(player=player, role=Role.INVITED, invited_name=name, invited_address=address)
    clubs.invitation.send(player, club=club.pk, inviter=organiser.introduction)


def declined_sentence(contact: str) -> str:
    return _("{name} has declined or left, and is not asked again. They can still join.").format(name=contact)


def roles_by_address(club: Club) -> dict[str, str]:
    """Of everyone whom the club knows, under each of their addresses."""
    memberships = club.memberships.filter(player__is_active=True)
    of_guests = memberships.filter(player__kind=Player.Kind.GUEST).values_list("player__guest_address", "role")
    verified = memberships.filter(player__emailaddress__verified=True)
    return dict([*of_guests, *verified.values_list("player__emailaddress__email", "role")])


def _person_named(handle: str, organiser: Player) -> Player:
    player = player_invited_by(organiser, handle)
    if player.is_bot:
        raise Refused("bot", _("{name} is a computer player, and cannot join a club.").format(name=player.username))
    return player


def _count(club: Club, organiser: Player, player: Player, contact: str) -> None:
    for rate, who, sentence in (
        (
            PER_PERSON,
            (club.pk, player.pk),
            _("{name} was not invited: the club has asked them {count} times this week."),
        ),
        (FROM_ALL_CLUBS, player.pk, _("{name} was not invited: {count} clubs have asked them today.")),
        (PER_CLUB, club.pk, _("{name} was not invited: a club can invite {count} people a day.")),
        (PER_ORGANISER, organiser.pk, _("{name} was not invited: you can invite {count} people a day.")),
    ):
        if not rate.allows(who):
            raise rate.refusal(who, sentence.format(name=contact, count=rate.most))
