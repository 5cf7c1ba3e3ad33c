"""What can be done to a club and its memberships. Each change holds the lock on the club's row."""

from django.db import IntegrityError, transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from games.lib.errors import Conflict, Forbidden, NotFound, Refused
from games.lib.limits.rates import DAY, Rate
from games.lib.text import one_line
from games.players import guests
from games.players.admission import check_may_found_club
from games.players.models import Player
from tournaments.clubs import publicity
from tournaments.clubs.merge_requests import send_pending_requests
from tournaments.clubs.signals import member_joined
from tournaments.clubs.slugs import slugs_for
from tournaments.models import LONGEST_NAME, MEMBERS, Club, Membership
from tournaments.visibility import club_among, visible_clubs

Role = Membership.Role

FOUNDINGS = Rate("clubs founded", 20, DAY)


def find_club(slug: str) -> Club:
    """Whoever may see it. For a viewer there is `tournaments.visibility.find_club`."""
    return club_among(Club.objects.all(), slug)


def check_organiser(club: Club, player: Player | None) -> None:
    if not club.is_run_by(player):
        # The sentence names the club, so it is only for those who may see it.
        club_among(visible_clubs(player), club.slug)
        raise Forbidden("not_an_organiser", _("Only the organisers of {club} can do that.").format(club=club.name))
    check_is_not_closed(club)


def check_is_not_closed(club: Club) -> None:
    if club.is_closed:
        raise Forbidden("club_closed", _("The site's staff have closed {club}.").format(club=club.name))


def lock(club: Club) -> Club:
    """The club as it is now."""
    return Club.objects.select_for_update(no_key=True).get(pk=club.pk)


@transaction.atomic
def found_club(founder: Player, name: str, is_open: bool = True, members_only: bool = False) -> Club:
    check_may_found_club(founder)
    name = _clean_name(name)
    if not FOUNDINGS.allows(founder.pk):
        raise FOUNDINGS.refusal(founder.pk, _("You can found {count} clubs a day.").format(count=FOUNDINGS.most))
    return set_up_club(founder, name, is_open, members_only)


@transaction.atomic
def set_up_club(founder: Player, name: str, is_open: bool = True, members_only: bool = False) -> Club:
    """On the operator's word, so whether or not this player may found one."""
    club = _create(name, is_open=is_open, is_members_only=members_only, time_zone=founder.time_zone)
    club.memberships.create(player=founder, role=Role.ORGANISER)
    return club


@transaction.atomic
def change_club(club: Club, organiser: Player, name: str, is_open: bool, members_only: bool | None = None) -> None:
    """The slug stays, so that links in old mails keep working."""
    before = publicity.lock_with_tournaments(club)
    check_organiser(before, organiser)
    club.name, club.is_open = _clean_name(name), is_open
    club.is_members_only = before.is_members_only if members_only is None else members_only
    club.save(update_fields=["name", "is_open", "is_members_only"])
    if club.is_members_only != before.is_members_only:
        publicity.pass_on_to_results(club)


@transaction.atomic
def join(club: Club, player: Player, *, quietly: bool = False, name: str = "") -> Player:
    """Twice is the same as once. Whoever declined or left may change their mind.

    A guest gets their account by it, under `name` if they have chosen one.
    """
    club = lock(club)
    membership = club.memberships.filter(player=player).first()
    if membership and membership.role == Role.BANNED:
        raise Forbidden("banned", _("The organisers of {club} have banned you.").format(club=club.name))
    if membership is None or membership.role not in MEMBERS:
        check_is_not_closed(club)
    if membership is None and not club.is_open_to_all:
        sentence = _("{club} takes members by invitation only. Ask one of its organisers.")
        raise Forbidden("not_invited", sentence.format(club=club.name))
    if membership and membership.role in MEMBERS:
        return guests.welcome(player)
    player = guests.welcome(player, name or (membership.invited_name if membership else ""))
    joined = {"role": Role.MEMBER, "since": timezone.now()}
    club.memberships.update_or_create(player=player, defaults=joined)
    club.join_requests.filter(player=player).delete()
    send_pending_requests(club, player)
    if not quietly:
        member_joined.send(Club, club=club, player=player)
    return player


@transaction.atomic
def decline(club: Club, player: Player) -> None:
    if lock(club).role_of(player) in MEMBERS:
        sentence = _("You are already a member of {club}. You can leave it on its page.")
        raise Conflict("already_member", sentence.format(club=club.name))
    leave(club, player)


@transaction.atomic
def leave(club: Club, player: Player) -> None:
    """The row stays, so that the next import of an old roster does not invite them again."""
    _check_another_organiser(lock(club), player)
    own = club.memberships.filter(player=player, role__in=[Role.INVITED, *MEMBERS])
    own.update(role=Role.DECLINED, since=timezone.now())
    club.join_requests.filter(player=player).delete()


@transaction.atomic
def remove(club: Club, organiser: Player, membership_id: int) -> None:
    """Removes a member, or takes an invitation back."""
    check_organiser(lock(club), organiser)
    membership = _membership(club, membership_id, Role.INVITED, *MEMBERS)
    _check_another_organiser(club, membership.player)
    membership.delete()


@transaction.atomic
def set_organiser(club: Club, organiser: Player, membership_id: int, is_organiser: bool) -> None:
    check_organiser(lock(club), organiser)
    membership = _membership(club, membership_id, *MEMBERS)
    if is_organiser and membership.player.is_offline:
        raise Refused("no_address", _("{name} has no e-mail address.").format(name=membership.player.username))
    if not is_organiser:
        _check_another_organiser(club, membership.player)
    membership.role = Role.ORGANISER if is_organiser else Role.MEMBER
    membership.save(update_fields=["role"])


def _create(name: str, **columns: object) -> Club:
    slugs = slugs_for(name)
    while True:
        slug = next(slugs)
        if Club.objects.filter(slug=slug).exists():
            continue
        try:
            with transaction.atomic():
                return Club.objects.create(name=name, slug=slug, **columns)
        except IntegrityError:
            if not Club.objects.filter(slug=slug).exists():
                raise


def _clean_name(typed: str) -> str:
    name = one_line(typed)
    if not 0 < len(name) <= LONGEST_NAME:
        raise Refused("bad_name", _("A club's name has 1 to {limit} characters.").format(limit=LONGEST_NAME))
    return name


def _membership(club: Club, membership_id: int, *roles: Membership.Role) -> Membership:
    membership = club.memberships.filter(pk=membership_id, role__in=roles).select_related("player").first()
    if membership is None:
        raise NotFound("not_a_member", _("That person is not a member of {club}.").format(club=club.name))
    return membership


def _check_another_organiser(club: Club, leaving: Player) -> None:
    if club.is_closed:
        return
    if club.is_run_by(leaving) and not club.players(Role.ORGANISER).exclude(pk=leaving.pk).exists():
        raise Conflict("last_organiser", _("A club needs an organiser. Make another member an organiser first."))
