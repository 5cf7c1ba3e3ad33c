"""Tells a player whose mail we cannot open what to change."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from games.inbox.explaining import explain
from games.inbox.models import Incoming
from games.inbox.parsing import Kind, Reading
from games.inbox.parsing.closed import ClosedFormat, closed_format
from games.inbox.replies import Reply
from games.lib.errors import Refused
from games.players.accounts import writes_from

ADVICE = {
    ClosedFormat.SMIME: gettext_noop(
        "Your mail came in an S/MIME wrapping (smime.p7m) that we cannot open. "
        "Switch off “Encrypt” and “Sign” for this mail, and send your answer again."
    ),
    ClosedFormat.PGP: gettext_noop(
        "Your mail is encrypted with PGP, so we cannot read it. "
        "Switch off “Encrypt” for this mail, and send your answer again."
    ),
    ClosedFormat.WINMAIL: gettext_noop(
        "Your mail came in Outlook's Rich Text format (winmail.dat), which we cannot read. "
        "In Outlook, choose “Format Text” and then “HTML” or “Plain Text”, and send your answer again."
    ),
    ClosedFormat.OVERSIZED: gettext_noop(
        "Your mail is too large for us to read. Send your answer again without photos or other attachments."
    ),
}


def explain_closed_format(incoming: Incoming, reading: Reading) -> str | None:
    """Returns the outcome, or None for any mail but a player's own in such a format."""
    player = incoming.answers.player
    if reading.kind != Kind.NOTHING or incoming.has_null_sender or player is None or not player.is_active:
        return None
    found = closed_format(bytes(incoming.raw))
    if found is None or not writes_from(player, reading.sender):
        return None
    with player.locale():
        explain(Reply(player, incoming.answers, incoming.received_at), Refused(found.value, _(ADVICE[found])))
    return found.value
