"""What clubs and tournaments hold about a player, and how they part with one whose account is deleted."""

from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from games.outbox.models import Mail
from games.players.models import Player
from games.privacy.holdings import Holding
from games.privacy.traces import Identity, remove_from_mail
from tournaments import actions
from tournaments.actions import entries, locking
from tournaments.actions.renaming import rename_in_logs
from tournaments.clubs import actions as clubs
from tournaments.clubs import noted_games
from tournaments.models import MEMBERS, Club, LogEntry, Membership, RosterRow, Sitting, Tournament
from tournaments.notices import clubs as notices
from tournaments.visibility import held_by

_ENTRY = "tournament tournament__name number rating is_withdrawn rank points"
_SINGLE = "game__club__name game__played_on game__rules_name game__length total place"
_LOG = "tournament at act reason"
_SITTING = "entry__tournament round__number table__number table__recorded_at seat outcome place total"


class _WithoutGame(Holding):
    """A table with a game is exported as that game, which knows what is still secret."""

    def rows(self, player: Player) -> QuerySet[Sitting]:
        return super().rows(player).filter(table__game=None, table__recorded_at__isnull=False)


OF_TOURNAMENTS = [
    Holding("tournaments.Membership.player", "clubs", "club__name club__slug role since invited_name invited_address"),
    Holding("tournaments.JoinRequest.player", "join_requests", "club__name club__slug created_at"),
    Holding("tournaments.MergeRequest.target", "merge_requests", "club__name club__slug created_at is_declined"),
    # A member without an address cannot log in to export anything.
    Holding("tournaments.MergeRequest.source"),
    Holding("tournaments.Entry.player", "entries", _ENTRY, is_kept=True),
    _WithoutGame("tournaments.Sitting.entry__player", "tables", _SITTING, is_kept=True),
    Holding("tournaments.Friend.player", "friend_of", "tournament entry__player__username is_current", is_kept=True),
    Holding("tournaments.Admission.player", "admissions", "tournament tournament__name state"),
    Holding("tournaments.SingleSeat.player", "single_games", _SINGLE, is_kept=True),
    Holding("tournaments.LogEntry.organiser", "organiser_log", _LOG, is_kept=True),
    Holding("tournaments.RosterImport.organiser", "member_lists", "club__name club__slug created_at"),
]


def rows_to_part_with(player: Player) -> tuple[QuerySet[Tournament], QuerySet[Club]]:
    own_clubs = Club.objects.filter(memberships__player=player)
    entered = Tournament.objects.filter(entries__player=player)
    organised = LogEntry.objects.filter(organiser=player).values("tournament")
    return Tournament.objects.filter(held_by(own_clubs) | Q(pk__in=entered) | Q(pk__in=organised)), own_clubs


def part_with(player: Player, identity: Identity) -> None:
    known_in, member_of = rows_to_part_with(player)
    tournament_ids = list(known_in.order_by("pk").values_list("pk", flat=True))
    own_clubs = list(member_of.order_by("pk"))
    for tournament_id in tournament_ids:
        _withdraw(locking.lock(tournament_id), player)
    for club in own_clubs:
        _hand_over(clubs.lock(club), player)
    # A member who was invited at the same address shares that mailbox, and stays.
    invited = Membership.objects.filter(invited_address__in=identity.addresses).exclude(role__in=MEMBERS)
    invited.exclude(player=player).delete()
    RosterRow.objects.filter(address__in=identity.addresses).delete()
    rename_in_logs(player, identity, tournament_ids)
    for tournament_id in tournament_ids:
        remove_from_mail(Mail.objects.filter(facts__tournament=tournament_id), identity)
    _rename_inviter(player, identity)
    noted_games.rename_player(player, identity.neutral_name)


def _withdraw(tournament: Tournament, player: Player) -> None:
    entry = tournament.entries.filter(player=player, is_withdrawn=False).first()
    if entry and not tournament.is_over:
        entries.take_out(tournament, entry, timezone.now())


def _hand_over(club: Club, player: Player) -> None:
    others = club.memberships.filter(role__in=MEMBERS, player__is_active=True).exclude(player=player)
    if club.is_closed or not club.is_run_by(player) or others.filter(role=Membership.Role.ORGANISER).exists():
        return
    if heir := others.exclude(player__kind=Player.Kind.OFFLINE).order_by("since", "pk").first():
        clubs.set_organiser(club, player, heir.pk, True)
        notices.handed_over.send(heir.player, club=club.pk)
        return
    # Nobody could run it. Its page stays, for the tournaments that it has held.
    for tournament in club.tournaments.filter(status=Tournament.Status.WAITING):
        actions.cancel(tournament.pk, player, _("The club has no members left."))
    clubs.change_club(club, player, club.name, is_open=False)
    club.memberships.exclude(player=player).delete()
    club.join_requests.all().delete()


def _rename_inviter(player: Player, identity: Identity) -> None:
    """The display name before the brackets may have changed since."""
    invitations = Mail.objects.filter(
        Q(facts__inviter=player.username) | Q(facts__inviter__endswith=f" ({player.username})")
    )
    remove_from_mail(invitations, identity)
    for mail in list(invitations):
        Mail.objects.filter(pk=mail.pk).update(facts=mail.facts | {"inviter": identity.neutral_name})
