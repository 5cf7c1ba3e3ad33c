"""The players' mail server, which sorts mail by game and can refuse, dawdle, or fail in the middle of a mail."""

import asyncio
import threading
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from aiosmtpd.smtp import Envelope

from tests.live.post import Post, Received


class Mailroom(Post):
    def __init__(self) -> None:
        super().__init__()
        self.hangs_up = False
        self.has_hung_up = threading.Event()
        self.over_quota: dict[str, str] = {}
        """The answer to every RCPT, or to every DATA."""
        self.refused = 0
        self.delays: Iterator[float] = iter(())
        """Seconds between taking each mail and saying so."""
        self.answered_late: set[int] = set()
        """Places in `mails`."""
        self._by_game: defaultdict[str, list[Received]] = defaultdict(list)
        self._news: dict[str, threading.Event] = {}

    async def handle_RCPT(self, server: Any, session: Any, envelope: Envelope, address: str, options: Any) -> str:
        return self._refusal("RCPT") or await super().handle_RCPT(server, session, envelope, address, options)

    async def handle_DATA(self, server: Any, session: Any, envelope: Envelope) -> str:
        if refusal := self._refusal("DATA"):
            return refusal
        answer = await super().handle_DATA(server, session, envelope)
        if self.hangs_up:
            # The audit sees this mail and its reader does not, so it has to come again.
            server.transport.abort()
            self.has_hung_up.set()
        else:
            game = self.mails[-1].header("game")
            self._by_game[game].append(self.mails[-1])
            self._bell(game).set()
        if delay := next(self.delays, 0):
            self.answered_late.add(len(self.mails) - 1)
            await asyncio.sleep(delay)
        return answer

    def forget(self) -> None:
        """Players no longer answer what has come so far. The audit still sees it."""
        self._by_game.clear()

    def find(self, game: int, kinds: tuple[str, ...], turn: int | None = None) -> Received | None:
        mails = (mail for mail in reversed(self._by_game[str(game)]) if mail.header("kind") in kinds)
        return next((mail for mail in mails if turn is None or mail.header("turn") == str(turn)), None)

    def readers(self, game: int, kind: str) -> set[str]:
        return {mail.to for mail in self._by_game[str(game)] if mail.header("kind") == kind}

    def wait_for_news(self, game: int, seconds: float) -> None:
        self._bell(str(game)).wait(seconds)
        self._bell(str(game)).clear()

    def _refusal(self, step: str) -> str | None:
        refusal = self.over_quota.get(step)
        self.refused += bool(refusal)
        return refusal

    def _bell(self, game: str) -> threading.Event:
        return self._news.setdefault(game, threading.Event())
