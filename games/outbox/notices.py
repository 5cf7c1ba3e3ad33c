"""A notice is a kind of mail: a function that words a row when it is sent, or finds it out of date."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from enum import Enum, auto
from functools import partial
from typing import Any

from django.contrib.auth.base_user import AbstractBaseUser

from games.lib.wakeups import wake
from games.outbox.letters import Letter
from games.outbox.models import Mail
from games.outbox.readers import subject_for

Compose = Callable[[Mail], Letter | None]
Afterwards = Callable[[Mail, datetime], None]

NOTICES: dict[str, Notice] = {}


class Role(Enum):
    NEWS = auto()
    """Waits for the end of quiet hours, and stops for a reader who has unsubscribed."""
    TURN = auto()
    """Asks for a move. Whoever queues it applies the reader's wishes, because a clock limits them."""
    ANSWER = auto()
    """Its reader has just asked for it, so no setting holds it."""


@dataclass(frozen=True)
class Notice:
    name: str
    """Stored in the rows, so it never changes."""
    compose: Compose
    is_secret: bool
    """Whether the facts are wiped once the mail is out."""
    role: Role
    afterwards: Afterwards | None
    """Called in the transaction that closes a row, whether or not it was sent."""
    topic: str = ""
    """A format for the facts and `game`. A newer mail to the same reader on the same topic replaces one that waits."""
    spacing: timedelta | None = None
    """How long after one on its topic the next may leave."""
    is_bundle: bool = False
    """It tells of the turns in its facts, as their own mails would. Its rows name no game."""

    @property
    def is_awaited(self) -> bool:
        """An answer, or a code or link for an account."""
        return self.role == Role.ANSWER or self.is_secret

    def row(self, to: AbstractBaseUser | None, game: int | None = None, turn: int | None = None, **facts: Any) -> Mail:
        row = Mail(notice=self.name, player_id=to.pk if to else None, game_id=game, turn=turn, facts=facts)
        row.topic = self.topic.format(game=game, **facts)
        return row

    def send(self, to: AbstractBaseUser, game: int | None = None, turn: int | None = None, **facts: Any) -> None:
        queue([self.row(to, game, turn, **facts)])


def notice(
    name: str,
    *,
    is_secret: bool = False,
    role: Role = Role.NEWS,
    afterwards: Afterwards | None = None,
    topic: str = "",
    spacing: timedelta | None = None,
    is_bundle: bool = False,
) -> Callable[[Compose], Notice]:
    def register(compose: Compose) -> Notice:
        worded = partial(_saying_whose, name, compose)
        NOTICES[name] = Notice(name, worded, is_secret, role, afterwards, topic, spacing, is_bundle)
        return NOTICES[name]

    return register


def _saying_whose(name: str, compose: Compose, mail: Mail) -> Letter | None:
    """In a shared mailbox, and only once where one notice builds on another's letter."""
    letter = compose(mail)
    if letter and mail.notice == name and mail.player and (mail.player.shared_address or mail.has_sharers):
        return replace(letter, subject=subject_for([mail.player], letter.subject))
    return letter


def queue(mails: list[Mail]) -> None:
    """Call it in the transaction of what the mails tell, so that both happen or neither."""
    if mails:
        _drop_replaced(mails)
        Mail.objects.bulk_create(mails)
        wake("games.tasks.deliver_mail")


def _drop_replaced(mails: list[Mail]) -> None:
    for topic in {mail.topic for mail in mails} - {""}:
        readers = [mail.player_id for mail in mails if mail.topic == topic]
        waiting = Mail.objects.filter(player__in=readers, topic=topic, state=Mail.State.WAITING, is_in_flight=False)
        waiting.exclude(topic="").update(state=Mail.State.DROPPED)
