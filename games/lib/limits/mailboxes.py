"""Caps the mail that anybody can make us send to an address whose owner has agreed to nothing."""

from django.utils.translation import gettext as _

from games.lib.limits.rates import DAY, Rate
from games.lib.spellings import usual_spelling

UNASKED = Rate("unasked mail to a mailbox", 60, DAY)


def count_unasked_mail(address: str) -> None:
    """Raises `TooOften`."""
    mailbox = _mailbox(address)
    if not UNASKED.allows(mailbox):
        raise UNASKED.refusal(mailbox, _("{address} has had enough mail from us for today.").format(address=address))


def _mailbox(address: str) -> str:
    """Providers ignore a `+tag`, and some ignore dots, so one mailbox has any number of addresses."""
    local, _at, domain = usual_spelling(address).rpartition("@")
    return f"{local.partition('+')[0].replace('.', '')}@{domain}"
