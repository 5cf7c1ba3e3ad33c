"""Reads what a player wrote in a reply. Pure. Where a line may not be the player's own, it does not count."""

from games.inbox.parsing.addresses import addresses_in
from games.inbox.parsing.commands import Command
from games.inbox.parsing.mime import LARGEST_MAIL, TooMuch, check_limits
from games.inbox.parsing.reply import Kind, Reading, read_reply, recipients_of
from games.inbox.parsing.robots import Bounce

__all__ = [
    "LARGEST_MAIL",
    "Bounce",
    "Command",
    "Kind",
    "Reading",
    "TooMuch",
    "addresses_in",
    "check_limits",
    "read_reply",
    "recipients_of",
]
