"""Members who have no e-mail address. An organiser makes their account, and they can claim it later."""

from django.contrib.auth.hashers import make_password
from django.db import IntegrityError, transaction
from django.utils.translation import gettext as _

from games.lib.errors import Conflict, NotFound, Refused
from games.lib.limits.mailboxes import count_unasked_mail
from games.lib.limits.rates import DAY, Rate
from games.lib.text import one_line
from games.outbox.notices import queue
from games.players.accounts import clean_address
from games.players.guests import free_handle
from games.players.handles import handle_key, suggested_handle
from games.players.models import LONGEST_DISPLAY_NAME, Player
from games.privacy.deletion import delete_account, lock_for_deletion
from games.visibility import check_address_has_no_visible_owner
from tournaments.clubs.actions import check_organiser, lock
from tournaments.clubs.matching import UNATTENDED, CandidateIndex, MatchPolicy, identify_person
from tournaments.clubs.merge_requests import create_merge_request
from tournaments.models import MEMBERS, Club, Membership
from tournaments.notices.friends import account_offered

OFFLINE_MEMBERS = Rate("members without an address", 50, DAY)
"""For each organiser. Each such member takes a player name, and no mailbox stands behind it."""
OFFERS = Rate("offers of an account", 20, DAY)


@transaction.atomic
def add_offline_member(club: Club, organiser: Player, name: str, policy: MatchPolicy = UNATTENDED) -> Player:
    """Return the new member, or the existing one whom the organiser has confirmed.

    A new member starts with the organiser's time zone and language. If the organiser confirms someone who is not a
    member yet, the new member stands in for them, and is merged into them when they join.
    """
    check_organiser(lock(club), organiser)
    name = _clean_name(name)
    match = identify_person(CandidateIndex(club, organiser), name, policy=policy)
    if match and match.role in MEMBERS:
        return Player.objects.get(pk=match.player_id)
    if match and match.role == Membership.Role.BANNED:
        raise Conflict("banned", _("{name} is banned from the club. Lift the ban first.").format(name=name))
    if not OFFLINE_MEMBERS.allows(organiser.pk):
        sentence = _("You can add {count} members without an address a day.").format(count=OFFLINE_MEMBERS.most)
        raise OFFLINE_MEMBERS.refusal(organiser.pk, sentence)
    player = _create(name, organiser)
    club.memberships.create(player=player, role=Membership.Role.MEMBER)
    if match:
        create_merge_request(club, player, match.player)
    return player


def find_offline_member(club: Club, handle: str) -> Player:
    members = club.players(*MEMBERS).filter(kind=Player.Kind.OFFLINE)
    if player := members.filter(handle_key=handle_key(one_line(handle))).first():
        return player
    raise NotFound("not_a_member", _("{club} has no such member without an address.").format(club=club.name))


@transaction.atomic
def offer_account(club: Club, organiser: Player, handle: str, typed_address: str) -> None:
    """Mails the link that claims the account. It ends any earlier one, which may have gone to a wrong address."""
    check_organiser(lock(club), organiser)
    player, address = find_offline_member(club, handle), clean_address(typed_address)
    if not OFFERS.allows(organiser.pk):
        raise OFFERS.refusal(organiser.pk, _("You can send {count} such links a day.").format(count=OFFERS.most))
    check_address_has_no_visible_owner(address, organiser)
    count_unasked_mail(address)
    player.turn_link_series += 1
    player.save(update_fields=["turn_link_series"])
    row = account_offered.row(None, club=club.pk, member=player.pk, series=player.turn_link_series)
    row.address = address
    queue([row])


@transaction.atomic
def delete_offline_member(club: Club, organiser: Player, handle: str) -> None:
    """They cannot log in to do it, and outside their club nobody could."""
    check_organiser(club, organiser)
    lock_for_deletion(find_offline_member(club, handle))
    # They may have claimed the account while we waited.
    delete_account(find_offline_member(club, handle))


def _clean_name(typed: str) -> str:
    name = one_line(typed)
    if not 0 < len(name) <= LONGEST_DISPLAY_NAME:
        raise Refused("bad_name", _("A member's name has 1 to {limit} characters.").format(limit=LONGEST_DISPLAY_NAME))
    if "@" in name:
        raise Refused("bad_name", _("That looks like an e-mail address. Invite its owner instead."))
    return name


def _create(name: str, organiser: Player) -> Player:
    while True:
        handle = free_handle(suggested_handle(name))
        try:
            with transaction.atomic():
                return Player.objects.create(
                    username=handle,
                    kind=Player.Kind.OFFLINE,
                    password=make_password(None),
                    display_name=name,
                    time_zone=organiser.time_zone,
                    language=organiser.language,
                )
        except IntegrityError:
            if not Player.objects.filter(handle_key=handle_key(handle)).exists():
                raise
