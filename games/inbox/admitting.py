"""How much mail we take for one player. The sender's server keeps what we turn away, and tries again."""

from games.inbox.parsing import Kind, read_reply
from games.lib.limits.rates import HOUR, Rate
from games.outbox.models import Mail
from games.players.senders import is_sender

ANY_MAIL = Rate("mail for a player", 1_000, HOUR)
# A looping auto-responder, or a stranger who has a reply address, uses up only the allowance above.
OWN_MAIL = Rate("mail that a player wrote", 1_000, HOUR)


def admit(raw: bytes, answers: Mail, has_null_sender: bool) -> None:
    """Raises `TooOften`. The usual mail is not read here."""
    who = answers.player_id or answers.address
    if ANY_MAIL.allows(who) or (not has_null_sender and _is_players_own(raw, answers) and OWN_MAIL.allows(who)):
        return
    raise ANY_MAIL.refusal(who, "Too much mail for this player. Please try again later.")


def _is_players_own(raw: bytes, answers: Mail) -> bool:
    reading = read_reply(raw)
    return reading.kind != Kind.AUTOMATIC and answers.player is not None and is_sender(answers.player, reading.sender)
