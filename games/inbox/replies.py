"""A reply from a known player, and the commands that it can give."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cached_property

from django.utils.translation import gettext as _

from games import hooks, notices
from games.inbox.turns import grant_of
from games.lib.errors import Refused
from games.lib.limits.rates import HOUR, Rate
from games.lib.locks import Rows
from games.models import Game
from games.outbox.models import Mail
from games.outbox.notices import Notice
from games.players.grants import Grant
from games.players.models import Player

ANSWERS = Rate("answers to commands", 60, HOUR)
# These change nothing. Any other command takes effect even when its answer is held back.
ONLY_ASK = frozenset({"games", "help", "show", "standings", "tournaments", "try"})
YES_AND_NO = frozenset({"yes", "no"})


@dataclass(frozen=True)
class Reply:
    player: Player
    answers: Mail
    received_at: datetime
    argument: str = ""
    is_prose: bool = False
    """Whether we took the command from the player's prose, and they did not give it as one."""

    @cached_property
    def grant(self) -> Grant:
        return grant_of(self.answers, self.player)

    @property
    def turns(self) -> dict[int, int]:
        return dict(self.grant.turns)

    @property
    def only_game_id(self) -> int | None:
        return self.grant.only_game_id

    @property
    def game_id(self) -> int:
        if self.only_game_id is None:
            raise Refused("no_game", _("That works as a reply to a mail about one game."))
        return self.only_game_id

    @property
    def is_to_sheet(self) -> bool:
        """Whether the player writes as the friend who types in somebody else's moves."""
        return purpose(self.answers) in notices.friends.NAMES

    def send_to_friend(self, notice: Notice, **facts: object) -> None:
        """Sends a mail that stands for the same seat and turn as the sheet."""
        mail = self.answers
        notice.send(self.player, mail.game_id, mail.turn, seat=mail.facts["seat"], **facts)

    def is_within(self, life: timedelta) -> bool:
        """Whether it came that soon after our mail."""
        return self.received_at <= (self.answers.sent_at or self.answers.queued_at) + life

    def may_be_answered(self) -> bool:
        """Counts one answer."""
        return ANSWERS.allows(self.player.mail_address)

    def send_about(self, game: Game, notice: Notice, **facts: object) -> None:
        """Sends a mail that can be answered with a move, if it is the player's turn now."""
        turn = game.turn if game.is_turn_of(self.player) else None
        notice.send(self.player, game.pk, turn, asked_at=self.received_at.isoformat(), **facts)

    def follow_up(self, notice: Notice, **facts: object) -> None:
        """Sends a mail that can be answered in place of the one that this reply answers."""
        mail = self.answers
        own = {"in_place_of": purpose(mail), "asked_at": self.received_at.isoformat()}
        notice.send(self.player, mail.game_id, mail.turn, **(mail.facts | facts | own))

    def confirm(self, title: str, words: str) -> None:
        if self.may_be_answered():
            self.follow_up(notices.noted, title=title, words=words)

    def settle(self, title: str, words: str) -> None:
        """Confirms the answer to an invitation. A “yes” or “no” to that is a courtesy, and must not reverse it."""
        if self.may_be_answered():
            self.follow_up(notices.noted, title=title, words=words, is_settled=True)


Handler = Callable[[Reply], None]

Needs = Callable[[Reply], Iterable[Rows]]


def command(name: str, *notice_names: str, locks: Needs | None = None) -> Callable[[Handler], Handler]:
    """Registers what a command does: in replies to these notices, or with none named, to any other.

    `locks` gives the rows that it locks besides the player and the mail's own game.
    """

    def register(handler: Handler) -> Handler:
        hooks.mail_commands.append(hooks.MailCommand(name, handler, notice_names, locks))
        return handler

    return register


def obey(name: str, reply: Reply) -> None:
    found = _find(name, reply)
    if found is None:
        raise Refused("unknown_command", _("That command does nothing in a reply to this mail."))
    if name not in ONLY_ASK or reply.may_be_answered():
        found.handler(reply)


def rows_needed_by(name: str, reply: Reply) -> Iterable[Rows]:
    found = _find(name, reply)
    return found.locks(reply) if found and found.locks else ()


def can_obey(name: str, reply: Reply) -> bool:
    return _find(name, reply) is not None


def is_invited(name: str, reply: Reply) -> bool:
    """Whether the answered mail gives this command a meaning of its own."""
    found = _find(name, reply)
    return found is not None and bool(found.in_reply_to)


def _find(name: str, reply: Reply) -> hooks.MailCommand | None:
    """One for the mail itself, else for its purpose, else for any. Of two alike, the one that was registered later."""
    mail = reply.answers
    asked_by = [mail.notice] if name in YES_AND_NO and mail.facts.get("is_settled") else [mail.notice, purpose(mail)]
    named = [each for each in reversed(hooks.mail_commands) if each.name == name]
    for_this_mail = [each for notice in asked_by for each in named if notice in each.in_reply_to]
    return next(iter(for_this_mail or [each for each in named if not each.in_reply_to]), None)


def purpose(mail: Mail) -> str:
    """The name of the notice that began the exchange."""
    return str(mail.facts.get("in_place_of", mail.notice))
