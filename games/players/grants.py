"""What the holder of a secret may do for a player without logging in. A reply address is such a secret."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Self

from django.utils.translation import gettext as _

from games.lib.errors import Refused
from games.outbox.models import Mail
from games.players.models import Player


@dataclass(frozen=True)
class Grant:
    """This player, these turns. It knows nothing of what carries it."""

    player: Player
    turns: Mapping[int, int]
    """By game, the one turn that may be played there."""
    about_game: int | None = None
    """The game for commands and chat, which need no turn."""

    @classmethod
    def from_mail(cls, mail: Mail, reader: Player) -> Self:
        """A mail about one game has its turn in a column, and one about several has them in its facts."""
        if mail.game_id and mail.turn:
            return cls(reader, {mail.game_id: mail.turn}, mail.game_id)
        return cls(reader, {int(game): turn for game, turn in mail.facts.get("turns", {}).items()}, mail.game_id)

    @property
    def only_game_id(self) -> int | None:
        """The game that is meant when none is named."""
        return self.about_game or (next(iter(self.turns)) if len(self.turns) == 1 else None)

    def covers(self, game_id: int) -> bool:
        """A deactivated player's grants give nothing, until the account is active again."""
        return self.player.is_active and game_id in self.turns

    def turn_in(self, game_id: int) -> int:
        """The turn to give to `play_move`, which refuses it once it is over."""
        if not self.covers(game_id):
            raise Refused("no_turn", _("A move counts only as a reply to the mail for that turn."))
        return self.turns[game_id]
