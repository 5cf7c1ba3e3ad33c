"""Mail to the address that we write from, which holds no token.

Some mail programs ignore Reply-To, and people write to the address in their address book. Anyone can forge a sender,
so only a mail that also names one of our random Message-IDs counts as a reply.
"""

from collections.abc import Iterable
from contextlib import suppress

from django.db import IntegrityError, transaction
from django.utils import timezone

from games import notices
from games.inbox.parsing import Kind, TooMuch, read_reply
from games.inbox.parsing.commands import read_command
from games.inbox.parsing.heading import Heading
from games.lib.limits.rates import HOUR
from games.lib.spellings import is_same_mailbox
from games.notices.overview import MOST_LISTED, open_games
from games.outbox import addresses
from games.outbox.models import Mail
from games.outbox.notices import queue
from games.players.models import Player
from games.players.senders import is_sender, players_writing_from

_SAID_TO_PEOPLE = ("say", "yes", "no")


def is_site_address(address: str) -> bool:
    return is_same_mailbox(address.strip("<> "), addresses.sender())


def is_from_a_person(heading: Heading, recipients: Iterable[str]) -> bool:
    """And to the site's address. Our own mail is known by its sender too, in case a relay drops its mark."""
    return any(map(is_site_address, recipients)) and not heading.is_automatic and not is_site_address(heading.sender)


def mail_named_in(heading: Heading) -> Mail | None:
    """The mail of ours that this one answers, if it went to the same player. `<game-N@…>` names no mail."""
    named = Mail.objects.filter(message_id__in=heading.in_reply_to).select_related("player").order_by("-pk")
    return next((mail for mail in named if mail.player and is_sender(mail.player, heading.sender)), None)


def send_games(heading: Heading, raw: bytes, *, is_shared_mailbox: bool) -> bool:
    """Says whether the mail was for us. Nothing in it is obeyed or kept."""
    players = players_writing_from(heading.sender)
    if not players:
        return False
    try:
        is_for_us = _is_bare_command(heading, raw) if is_shared_mailbox else read_reply(raw).kind != Kind.AUTOMATIC
    except TooMuch:
        return False  # To refuse it would tell the sender that the address is a member's.
    for player in players if is_for_us else []:
        _send_once_an_hour(player)
    return is_for_us


def _is_bare_command(heading: Heading, raw: bytes) -> bool:
    """One word in answer to a person's mail is for that person."""
    reading = read_reply(raw)
    if heading.in_reply_to or reading.command is None or reading.command.name in _SAID_TO_PEOPLE or reading.chat:
        return False
    return all(read_command(line) for line in reading.prose.splitlines() if line)


def _send_once_an_hour(player: Player) -> None:
    """This holds even with the rate limits off, because it is what ends a loop with an unmarked auto-responder."""
    last = player.mails.filter(notice=notices.written_to_site.name).order_by("-pk").first()
    if last and last.queued_at > timezone.now() - HOUR:
        return
    turns = {str(game.pk): game.turn for game in open_games(player)[:MOST_LISTED] if game.is_turn_of(player)}
    row = notices.written_to_site.row(player, turns=turns)
    row.once = f"games {player.pk} after {last.pk if last else 0}"
    # Two mails can arrive at the same moment.
    with suppress(IntegrityError), transaction.atomic():
        queue([row])
