"""Adding an address to an account without a visit to the site."""

from allauth.account.adapter import get_adapter
from allauth.account.models import EmailAddress, EmailConfirmationHMAC
from django.conf import settings
from django.db import transaction
from django.utils.translation import gettext as _

from games.lib.errors import Refused
from games.lib.limits.rates import DAY, Rate
from games.outbox.letters import link
from games.players.models import Player

PROPOSALS = Rate("proposed addresses", 5, DAY)


def has_written_from(player: Player, address: str) -> bool:
    """Whether a reply to one of the player's own mails came from there."""
    return player.mails.filter(notice="stranger", facts__stranger__iexact=address).exists()


@transaction.atomic
def propose_address(player: Player, address: str) -> None:
    """Sends the address allauth's verification mail. It acts for the player only once it is verified."""
    if player.is_guest:
        raise Refused("guest", _("Accept the invitation first. Then you can add another address."))
    if EmailAddress.objects.filter(user=player).exclude(email=address).count() >= settings.ACCOUNT_MAX_EMAIL_ADDRESSES:
        sentence = _("An account has at most {count} addresses. Please write from one of those.")
        raise Refused("too_many_addresses", sentence.format(count=settings.ACCOUNT_MAX_EMAIL_ADDRESSES))
    if not PROPOSALS.allows(player.pk):
        raise PROPOSALS.refusal(
            player.pk, _("You can add an address {count} times a day.").format(count=PROPOSALS.most)
        )
    unverified, _is_new = EmailAddress.objects.get_or_create(user=player, email=address)
    # `send_confirmation` would build the link from a request, and here there is none.
    url = link("account_confirm_email", EmailConfirmationHMAC.create(unverified).key)
    get_adapter().send_mail("account/email/email_confirmation", address, {"user": player, "activate_url": url})
