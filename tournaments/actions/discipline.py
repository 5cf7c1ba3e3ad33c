"""Keeping a player out: of one tournament, or of a club and all that it holds."""

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from games import actions as game_actions
from games.lib.errors import Conflict, NotFound
from games.lib.locks import lock_in_order
from games.lib.text import one_line
from games.models import Game, Seat
from games.players.handles import handle_key
from games.players.models import Player
from tournaments import admission, notices, scores
from tournaments.actions import entries
from tournaments.actions.locking import (
    check_has_no_line_ups,
    check_is_not_over,
    check_runs_club,
    lock,
    lock_as_organiser,
    stated,
)
from tournaments.clubs import actions as clubs
from tournaments.models import Admission, Club, Membership, Tournament


@transaction.atomic
def disqualify(tournament_id: int, organiser: Player, name: str, reason: str) -> None:
    """They lose a game that runs, are ranked last, and cannot come back. Their opponents' results stand."""
    tournament, reason = lock_as_organiser(tournament_id, organiser), stated(reason)
    check_is_not_over(tournament)
    entry = tournament.entries.filter(player__handle_key=handle_key(one_line(name))).first()
    player = entry.player if entry else admission.members_named(tournament.club, [name])[0]
    check_runs_club(tournament.club_of(entry) if entry else tournament.club, organiser)
    if player in admission.disqualified(tournament):
        return
    tournament.admissions.update_or_create(player=player, defaults={"state": Admission.State.DISQUALIFIED})
    facts = {"name": player.username}
    notices.tell(tournament.log.create(act="disqualified", organiser=organiser, reason=reason, facts=facts), [player])
    if entry:
        entries.take_out(tournament, entry, timezone.now())
    seats = Seat.objects.filter(game__tournament_table__round__tournament=tournament, player=player, has_left=False)
    for game_id in seats.filter(game__status=Game.Status.PLAYING).order_by("game").values_list("game", flat=True):
        game_actions.resign(game_id, player, is_imposed=True)
    _rank_again(tournament)


@transaction.atomic
def reinstate(tournament_id: int, organiser: Player, name: str, reason: str) -> None:
    """Lifts a disqualification. Whether to come back is the player's choice."""
    tournament = lock_as_organiser(tournament_id, organiser)
    check_is_not_over(tournament)
    check_has_no_line_ups(tournament)
    player = admission.disqualified(tournament).filter(handle_key=handle_key(one_line(name))).first()
    if player is None:
        raise Conflict("not_disqualified", _("{name} is not disqualified.").format(name=one_line(name)[:80]))
    tournament.admissions.filter(player=player).delete()
    if tournament.is_restricted:
        tournament.admissions.create(player=player)
    facts = {"name": player.username}
    told = tournament.log.create(act="reinstated", organiser=organiser, reason=stated(reason), facts=facts)
    notices.tell(told, [player])
    _rank_again(tournament)


@transaction.atomic
def ban(club: Club, organiser: Player, membership_id: int) -> None:
    """They are withdrawn from the club's tournaments, and can neither join nor be invited. A game goes on."""
    unfinished = club.tournaments.filter(status__in=[Tournament.Status.WAITING, Tournament.Status.PLAYING])
    tournament_ids = list(unfinished.filter(guest_club=None).order_by("pk").values_list("pk", flat=True))
    lock_in_order(Tournament.objects.filter(pk__in=tournament_ids), Club.objects.filter(pk=club.pk))
    clubs.check_organiser(club, organiser)
    membership = _membership(club, membership_id)
    if membership.role == Membership.Role.ORGANISER:
        raise Conflict("is_organiser", _("An organiser cannot be banned. Make them a plain member first."))
    membership.role, membership.since = Membership.Role.BANNED, timezone.now()
    membership.save(update_fields=["role", "since"])
    player = membership.player
    club.join_requests.filter(player=player).delete()
    for tournament in map(lock, tournament_ids):
        entry = tournament.entries.filter(player=player, is_withdrawn=False).first()
        if entry and not tournament.is_over:
            entries.take_out(tournament, entry, timezone.now())
            told = tournament.log.create(act="removed", organiser=organiser, facts={"name": player.username})
            notices.tell(told, [player])


@transaction.atomic
def lift_ban(club: Club, organiser: Player, membership_id: int) -> None:
    """They are then like anyone whom the club does not know."""
    clubs.check_organiser(clubs.lock(club), organiser)
    membership = _membership(club, membership_id)
    if membership.role == Membership.Role.BANNED:
        membership.delete()


def _rank_again(tournament: Tournament) -> None:
    if tournament.status == Tournament.Status.PLAYING:
        scores.store(tournament)


def _membership(club: Club, membership_id: int) -> Membership:
    membership = club.memberships.filter(pk=membership_id).select_related("player").first()
    if membership is None:
        raise NotFound("not_a_member", _("That person is not a member of {club}.").format(club=club.name))
    return membership
