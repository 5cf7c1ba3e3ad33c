"""Takes replies over SMTP or LMTP. It accepts only our own addresses, so it is no relay and sends no bounce."""

import asyncio
import logging
import socket
import time
from collections.abc import Callable
from typing import Any, AnyStr

from aiosmtpd.lmtp import LMTP
from aiosmtpd.smtp import SMTP, Envelope, Session
from django.conf import settings
from django.db import Error, close_old_connections

from games.clocks.outages.deferrals import note_deferral, note_restart, save_deferrals
from games.clocks.outages.heartbeats import beat
from games.clocks.outages.models import Cause
from games.inbox.parsing import LARGEST_MAIL, TooMuch
from games.inbox.receiving import mail_answered_at, receive_for
from games.inbox.site_address import is_site_address
from games.inbox.strays import may_have_lost
from games.lib.errors import TooOften

logger = logging.getLogger(__name__)


MOST_RECIPIENTS = 20
MOST_CONNECTIONS = 100
PATIENCE_SECONDS = 60
"""How long a sender may be silent."""
STALL_SECONDS = 5
"""After this much silence, a sender with a good recipient counts as idle too."""


class Handler:
    async def handle_RCPT(self, server: SMTP, session: Session, envelope: Envelope, address: str, options: Any) -> str:
        if len(envelope.rcpt_tos) >= MOST_RECIPIENTS:
            return "452 4.5.3 Too many recipients"
        # The site's address takes mail from everyone alike, so that the answer tells nobody who is a member.
        if not (is_site_address(address) or await _in_thread(lambda: _is_reply_address(address))):
            return "550 5.1.1 No such address. To play, press Reply on a mail from this server."
        envelope.rcpt_tos.append(address)
        return "250 2.1.5 OK"

    async def handle_DATA(self, server: SMTP, session: Session, envelope: Envelope) -> str:
        if isinstance(server, Conversation):
            server.is_storing = True
        try:
            await _in_thread(lambda: _store(envelope))
        except TooMuch as error:
            return f"552 5.3.4 {error}"
        except TooOften as refusal:
            return f"451 4.7.1 {refusal.message}"
        return "250 2.0.0 Stored"

    async def handle_exception(self, error: Exception) -> str:
        """Asks the sender to try again. Left alone, aiosmtpd answers 500, and the mail would be lost."""
        logger.error("Could not take a mail.", exc_info=error)
        note_deferral()
        return "451 4.3.0 Could not store the mail. Please try again later."


class Conversation(SMTP):
    # Real HTML mail has lines far longer than the standard's 1,000 characters.
    line_length_limit = LARGEST_MAIL + 2

    def __init__(self, crowd: Crowd | None = None) -> None:
        super().__init__(
            Handler(), data_size_limit=LARGEST_MAIL, enable_SMTPUTF8=True, hostname=settings.MAIL_DOMAIN, ident="Zatre"
        )
        self.crowd = crowd or Crowd()
        self.silent_since = time.monotonic()
        self.is_storing = False

    @property
    def has_recipient(self) -> bool:
        """One that only a player knows."""
        return bool(self.envelope and not all(map(is_site_address, self.envelope.rcpt_tos)))

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        self.crowd.admit(self)

    def data_received(self, data: bytes) -> None:
        self.silent_since = time.monotonic()
        super().data_received(data)

    def connection_lost(self, error: Exception | None) -> None:
        self.crowd.present.discard(self)
        super().connection_lost(error)

    async def smtp_DATA(self, arg: str) -> None:
        try:
            await super().smtp_DATA(arg)
        finally:
            self.is_storing, self.silent_since = False, time.monotonic()

    def hang_up(self, status: str) -> None:
        self.crowd.present.discard(self)
        if isinstance(self.transport, asyncio.WriteTransport):
            self.transport.write(f"{status}\r\n".encode())
            # Closing would wait for a sender that does not read.
            self.transport.abort()


class Crowd:
    """The open connections. At the cap an idle one makes room, so that idle ones cannot lock a sender out."""

    def __init__(self) -> None:
        self.present: set[Conversation] = set()
        self.has_turned_away = False

    def admit(self, newcomer: Conversation) -> None:
        self.present.add(newcomer)
        if len(self.present) <= MOST_CONNECTIONS:
            return
        now = time.monotonic()

        def claim(conversation: Conversation) -> tuple[bool, float]:
            is_delivering = conversation.has_recipient and now - conversation.silent_since < STALL_SECONDS
            return is_delivering, conversation.silent_since

        min(self._waiting(), key=claim).hang_up("421 4.3.2 Too many connections. Please try again later.")
        self.has_turned_away = True
        note_deferral()

    def drop_the_silent(self) -> None:
        for conversation in self._waiting():
            if time.monotonic() - conversation.silent_since > PATIENCE_SECONDS:
                conversation.hang_up("421 4.4.2 Nothing came for too long.")

    def _waiting(self) -> list[Conversation]:
        return [conversation for conversation in self.present if not conversation.is_storing]


class LmtpConversation(Conversation, LMTP):
    """LMTP answers a mail once for each recipient, which aiosmtpd leaves out. We store it for all or for none."""

    _answers_owed = 1

    async def push(self, status: AnyStr) -> None:
        owed, self._answers_owed = self._answers_owed, 1
        if status[:3] == "354" and self.envelope:
            self._answers_owed = len(self.envelope.rcpt_tos)
        for _ in range(owed):
            await super().push(status)


async def serve(listening: socket.socket, *, lmtp: bool = False) -> None:
    conversation = LmtpConversation if lmtp else Conversation
    crowd = Crowd()
    await _note_restart()
    async with await asyncio.get_running_loop().create_server(lambda: conversation(crowd), sock=listening):
        await asyncio.gather(_beat_for_ever(), _watch(crowd))


def describe(listening: socket.socket, *, lmtp: bool) -> str:
    host, port, *_ = listening.getsockname()
    return f"taken over {'LMTP' if lmtp else 'SMTP'} at {host}:{port}"


async def _beat_for_ever() -> None:
    while True:
        await _show_life()
        await asyncio.sleep(settings.SWEEP_SECONDS)


async def _watch(crowd: Crowd) -> None:
    while True:
        await asyncio.sleep(1)
        crowd.drop_the_silent()
        if crowd.has_turned_away:
            crowd.has_turned_away = False
            logger.warning("The listener is at its limit of %d connections, and has closed some.", MOST_CONNECTIONS)


async def _note_restart() -> None:
    try:
        await _in_thread(lambda: note_restart(Cause.LISTENING))
    except Error:
        note_deferral()


async def _show_life() -> None:
    try:
        if settings.MAIL_COMES_BY == Cause.LISTENING:
            await _in_thread(lambda: beat(Cause.LISTENING))
        else:
            await _in_thread(save_deferrals)
    except Exception as error:
        logger.warning("Could not record that the listener is running: %s", error)


def _is_reply_address(address: str) -> bool:
    return bool(mail_answered_at(address) or may_have_lost([address]))


def _has_null_sender(envelope: Envelope) -> bool:
    return envelope.mail_from in ("", "<>")


def _store(envelope: Envelope) -> None:
    save_deferrals()  # This may be the second try of a reply, which a worker must not find late.
    receive_for(
        envelope.rcpt_tos, envelope.original_content or b"", has_null_sender=_has_null_sender(envelope), can_wait=True
    )


async def _in_thread[T](work: Callable[[], T]) -> T:
    def with_a_live_connection() -> T:
        close_old_connections()
        return work()

    return await asyncio.to_thread(with_a_live_connection)
