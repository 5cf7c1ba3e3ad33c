"""Asks whoever reads a mailbox whether one more player may use it."""

from django.db import transaction
from django.utils.translation import gettext as _

from games.lib.errors import Conflict, Refused
from games.lib.text import one_line
from games.outbox.letters import Block, Letter, button, heading, link, paragraph, small_print, to_type
from games.outbox.models import Mail
from games.outbox.notices import Role, notice
from games.players.admission import check_may_share_mailbox
from games.players.guests import count_invitation, guest_key, sharing_invitee
from games.players.models import Player
from games.players.sharing import check_has_room


@transaction.atomic
def ask_to_share(player: Player, name: str) -> Player:
    """For someone new at the player's main address. A login does not show who reads it, so the mailbox is asked."""
    check_may_share_mailbox(player)
    if not player.email:
        raise Refused("no_address", _("Your account has no address that could be shared."))
    check_has_room(player.email)
    guest = sharing_invitee(player.email, player, one_line(name))
    if not guest.awaits_consent:
        raise Conflict("already_there", _("{name} is at this address already.").format(name=guest.get_full_name()))
    count_invitation(player.email)
    sharing_request.send(guest, asker=player.pk)
    return guest


def what_sharing_means(guest: Player) -> Block:
    return paragraph(
        _("{name} would get an account that shares this mailbox with another player.").format(name=guest.display_name),
        _("Each mail says whose it is. Whoever reads the mailbox can see both hands, and log in to both accounts."),
    )


@notice("sharing_request", role=Role.ANSWER)
def sharing_request(mail: Mail) -> Letter | None:
    guest = mail.player
    if guest is None or not guest.awaits_consent:
        return None
    asker = Player.objects.get(pk=mail.facts["asker"])
    blocks = [
        heading(_("{name} asks to share this mailbox").format(name=asker.introduction)),
        what_sharing_means(guest),
        to_type(_("If you agree, reply with"), _("share")),
        button(_("Answer on the site"), link("sharing_invitation", guest_key(guest))),
        small_print(_("If you do nothing, no account is made.")),
    ]
    return Letter("invitation", "Zatre: " + _("Share this mailbox?"), blocks)
