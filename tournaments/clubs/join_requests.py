"""Requests to join a club that takes members by invitation. Each change holds the lock on the club's row."""

from django.db import transaction
from django.utils.translation import gettext as _

from games.lib.errors import Conflict
from games.lib.limits.rates import DAY, Rate
from games.outbox.notices import queue
from games.players.models import Player
from tournaments.clubs.actions import Role, check_organiser, join, lock
from tournaments.models import Club, JoinRequest
from tournaments.notices import clubs as notices

MAX_PENDING_REQUESTS = 200
REQUESTS_PER_CLUB = Rate("join requests of a player to one club", 2, 7 * DAY)
REQUESTS_PER_PLAYER = Rate("join requests of a player", 10, DAY)


@transaction.atomic
def request_membership(club: Club, player: Player) -> None:
    """Store `player`'s request and notify the organisers. Idempotent while the request is pending."""
    club = lock(club)
    if club.role_of(player) or not club.accepts_join_requests():
        raise Conflict("no_join_request", _("You cannot ask to join this club."))
    if club.join_requests.filter(player=player).exists():
        return
    if club.get_pending_requests().count() >= MAX_PENDING_REQUESTS:
        message = _("{count} requests are waiting for this club's answer. Try again later.")
        raise Conflict("full", message.format(count=MAX_PENDING_REQUESTS))
    for rate, key, message in (
        (REQUESTS_PER_CLUB, (club.pk, player.pk), _("You can ask the same club {count} times a week.")),
        (REQUESTS_PER_PLAYER, player.pk, _("You can ask to join {count} clubs a day.")),
    ):
        if not rate.allows(key):
            raise rate.refusal(key, message.format(count=rate.most))
    club.join_requests.create(player=player)
    queue([notices.report_join_requests.row(organiser, club=club.pk) for organiser in club.players(Role.ORGANISER)])


@transaction.atomic
def admit_request(club: Club, organiser: Player, request_id: int) -> Player:
    """Make the requester a member, notify them, and return them."""
    player = _lock_request(club, organiser, request_id).player
    club.memberships.get_or_create(player=player, defaults={"role": Role.INVITED})
    # Queued first, so that it arrives before the mails that joining causes.
    notices.welcome.send(player, club=club.pk, is_settled=True)
    return join(club, player)


@transaction.atomic
def decline_request(club: Club, organiser: Player, request_id: int) -> Player:
    """Delete the request, notify the requester, and return them."""
    join_request = _lock_request(club, organiser, request_id)
    join_request.delete()
    notices.report_declined_request.send(join_request.player, club=club.pk)
    return join_request.player


def _lock_request(club: Club, organiser: Player, request_id: int) -> JoinRequest:
    check_organiser(lock(club), organiser)
    join_request = club.get_pending_requests().filter(pk=request_id).first()
    if join_request is None:
        raise Conflict("already_answered", _("This request is no longer waiting for an answer."))
    return join_request
