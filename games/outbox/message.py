"""Turns a row into the message that goes out."""

from contextlib import nullcontext
from dataclasses import replace
from email.message import EmailMessage
from email.policy import EmailPolicy, Policy
from email.policy import default as default_policy
from email.utils import formataddr

from django.conf import settings
from django.core.mail import EmailMultiAlternatives
from django.utils.translation import gettext as _

from games.lib.site import Page, site_name
from games.lib.text import one_line
from games.outbox import addresses, provider
from games.outbox.letters import Block, Letter, link, paragraph, small_links, small_print
from games.outbox.marker import MARKER
from games.outbox.models import Mail
from games.outbox.notices import NOTICES, Role
from games.outbox.unsubscribing import unsubscribe_link

SENDER_NAME = "Zatre by post"
MAX_HEADER_LINE_LENGTH = 998
MAX_ENCODED_LINE_LENGTH = 76
"""The limit for encoded words (RFC 2047) and for encoded bodies (RFC 2045)."""
LONGEST_SUBJECT = 255
"""Mailjet takes no more."""


class _Policy(EmailPolicy):
    """Leaves ASCII headers unfolded. Folding would turn the long URL in `List-Unsubscribe` into encoded words."""

    def fold_binary(self, name: str, value: str) -> bytes:
        policy = self.clone(max_line_length=MAX_HEADER_LINE_LENGTH) if value.isascii() else self
        return EmailPolicy.fold_binary(policy, name, value)


class _Message(EmailMultiAlternatives):
    def message(self, *, policy: Policy | None = None) -> EmailMessage:
        """Return a 7-bit message, because Django's SMTP backend never announces `BODY=8BITMIME`."""
        linesep = (policy or default_policy).linesep
        seven_bit = _Policy(linesep=linesep, cte_type="7bit", max_line_length=MAX_ENCODED_LINE_LENGTH)
        return super().message(policy=seven_bit)


def build_message(mail: Mail) -> EmailMultiAlternatives | None:
    """None for a mail that is out of date, is not wanted or has nowhere to go."""
    address = mail.address or (mail.player.mail_address if mail.player else "")
    with mail.player.locale() if mail.player else nullcontext():
        letter = NOTICES[mail.notice].compose(mail) if address and _is_wanted(mail, address) else None
        if letter is None:
            return None
        way_out = unsubscribe_link(mail.player.pk) if mail.player else ""
        letter = replace(letter, blocks=[*letter.blocks, _about_the_site()])
        if way_out:
            footer = small_print(_("Get less mail, or unsubscribe: {url}").format(url=way_out))
            letter = replace(letter, blocks=[*letter.blocks, footer])
        return _message(mail, address, letter, way_out, _game_headers(mail))


def build_probe() -> EmailMultiAlternatives:
    """A mail to ourselves with the sender, headers and parts of a turn's, so that what refuses those refuses it too."""
    mail = Mail()
    letter = Letter("probe", "Zatre: a check", [paragraph("The server checks that it can send mail.")])
    thread = {"References": mail.message_id, "In-Reply-To": mail.message_id}
    return _message(mail, addresses.sender(), letter, unsubscribe_link(0), thread)


def _message(mail: Mail, address: str, letter: Letter, way_out: str, thread: dict[str, str]) -> EmailMultiAlternatives:
    headers = {
        "From": _from_the_site(addresses.sender()),
        "Message-ID": mail.message_id,
        "Auto-Submitted": "auto-generated",
        "X-Auto-Response-Suppress": "OOF, AutoReply",
        "X-Zatre-Kind": letter.kind,
        **thread,
    }
    if way_out:
        headers |= {"List-Unsubscribe": f"<{way_out}>", "List-Unsubscribe-Post": "List-Unsubscribe=One-Click"}
    reply_address = addresses.reply_address(mail.token)
    message = _Message(
        _subject(letter.subject),
        letter.text(),
        # The envelope sender, where bounces go. The token tells which mail they are about.
        from_email=addresses.sender() if settings.MAIL_HAS_PLAIN_SENDER else reply_address,
        to=[address],
        reply_to=[_from_the_site(reply_address)] if letter.can_be_answered else None,
        headers=headers,
    )
    message.attach_alternative(letter.html(), "text/html")
    provider.label(message, mail)
    return message


def _about_the_site() -> Block:
    """Under every mail, since any of them may be someone's first."""
    words = _("This mail comes from “{site}”.").format(site=_inert(site_name()))
    return small_links(words, ((str(page.label), link(page.value)) for page in Page))


def _from_the_site(address: str) -> str:
    """The same in every language, for people's filters and address books."""
    return formataddr((_inert(settings.SITE_NAME or SENDER_NAME), address))


def _subject(words: str) -> str:
    return _inert(words)[:LONGEST_SUBJECT]


def _inert(words: str) -> str:
    """A mail program would decode `=?…?=` in a name, line breaks included, and quote the result in a reply."""
    return one_line(words).replace("=?", "= ?").replace(MARKER, f"({MARKER[1:-1]})")


def _is_wanted(mail: Mail, address: str) -> bool:
    """Account mails are for an address and have no player, so they always go."""
    if mail.player is None:
        return True
    role = NOTICES[mail.notice].role
    if not mail.player.is_active and role != Role.ANSWER:
        return False
    is_refused = mail.player.is_unsubscribed and role == Role.NEWS
    return not is_refused and address.lower() != mail.player.dead_address


def _game_headers(mail: Mail) -> dict[str, str]:
    """Hangs each mail under the player's first one of that game: one thread, and not fifty levels deep."""
    if mail.game_id is None:
        return {}
    first = [mail.thread_start] if mail.player_id and mail.thread_start else []
    parents = [f"<game-{mail.game_id}@{settings.MAIL_DOMAIN}>", *first]
    turn = {"X-Zatre-Turn": str(mail.turn)} if mail.turn else {}
    return {"X-Zatre-Game": str(mail.game_id), **turn, "References": " ".join(parents), "In-Reply-To": parents[-1]}
