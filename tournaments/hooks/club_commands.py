"""What a reply to a club's invitation does."""

from django.utils.translation import gettext as _

from games.inbox.replies import Reply
from games.lib.locks import Rows
from tournaments.actions import merging
from tournaments.clubs import actions
from tournaments.hooks import club_messages
from tournaments.models import MEMBERS, Club, Membership
from tournaments.notices import clubs


def its_club(reply: Reply) -> list[Rows]:
    return [Club.objects.filter(pk=reply.answers.facts["club"])]


def get_invitation_locks(reply: Reply) -> list[Rows]:
    return merging.get_pending_locks(_club(reply), reply.player)


def accept(reply: Reply) -> None:
    club = actions.lock(_club(reply))
    if club.role_of(reply.player) not in MEMBERS:
        # Queued first, so that it arrives before the mails that joining causes.
        clubs.welcome.send(reply.player, club=club.pk, is_settled=True)
        merging.accept_invitation(club, reply.player)


def decline(reply: Reply) -> None:
    club = _club(reply)
    actions.decline(club, reply.player)
    reply.settle(_("You have declined"), _("You are not a member of {club}.").format(club=club.name))


def write_to_organisers(reply: Reply) -> None:
    club = _club(reply)
    is_open = club.role_of(reply.player) == Membership.Role.INVITED and not reply.player.awaits_consent
    how_to_join = _("You are not a member of {club} yet. To join, reply “accept”.").format(club=club.name)
    club_messages.write_to_organisers(reply, club, how_to_join if is_open else "")


def _club(reply: Reply) -> Club:
    return Club.objects.get(pk=reply.answers.facts["club"])
