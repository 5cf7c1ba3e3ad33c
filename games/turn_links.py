"""The link in a mail that lets its holder play one turn without logging in.

Nothing is stored for it. A key names a player, a game and a turn, and is signed. It is not the reply token, so passing
it on gives away that turn and no more.
"""

import re
from dataclasses import dataclass
from datetime import UTC
from hashlib import sha256
from typing import Self

from django.utils.crypto import constant_time_compare, salted_hmac

from games.models import Game
from games.outbox.letters import link
from games.players.grants import Grant
from games.players.models import Player

_KEY = re.compile(r"([0-9]{1,18})-([0-9]{1,18})-([0-9]{1,6})-([0-9a-f]{8})[0-9a-f]{24}")


@dataclass(frozen=True)
class TurnLink:
    player: Player
    game_id: int
    turn: int
    start: str
    """Stands for when the turn began. One that is taken up again has the same number and another start."""

    @classmethod
    def from_key(cls, key: str) -> Self | None:
        """None unless we made it and its player still wants it. Its turn may be over."""
        named = _KEY.fullmatch(key)
        player = Player.objects.filter(pk=named[1], is_active=True, wants_turn_links=True).first() if named else None
        if named is None or player is None:
            return None
        found = cls(player, int(named[2]), int(named[3]), named[4])
        return found if constant_time_compare(found.key, key) else None

    @property
    def key(self) -> str:
        """A new address ends the links that went to the old one."""
        named = f"{self.player.pk}-{self.game_id}-{self.turn}-{self.start}"
        signed = f"{named} {self.player.turn_link_series} {self.player.email}"
        return named + salted_hmac("turn link", signed, algorithm="sha256").hexdigest()[:24]

    def grant(self, game: Game) -> Grant:
        """It covers nothing once the turn is over."""
        is_open = game.is_turn_of(self.player) and self.is_current(game)
        return Grant(self.player, {self.game_id: self.turn} if is_open else {})

    def is_current(self, game: Game) -> bool:
        return (game.turn, _start_of(game)) == (self.turn, self.start)


def turn_link(game: Game, player: Player) -> str | None:
    """The URL for the turn that the game is at, if it is this player's and they want such links."""
    if not (player.wants_turn_links and game.is_turn_of(player)):
        return None
    return link("play", TurnLink(player, game.pk, game.turn, _start_of(game)).key)


def sheet_link(game: Game, friend: Player) -> str | None:
    """The same for a friend who types in this turn. The key is the friend's own, and ends when they are replaced."""
    if not (friend.wants_turn_links and game.typed_for(friend)):
        return None
    return link("play_sheet", TurnLink(friend, game.pk, game.turn, _start_of(game)).key)


def _start_of(game: Game) -> str:
    """To the millisecond, which is what a backup keeps."""
    started = game.turn_started_at and game.turn_started_at.astimezone(UTC).isoformat(timespec="milliseconds")
    return sha256(str(started).encode()).hexdigest()[:8]
