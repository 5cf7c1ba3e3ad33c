"""A real SMTP server that refuses at any step, in any words, and takes its time."""

from dataclasses import dataclass
from datetime import timedelta

from django.utils import timezone

from tests.live.post import Post

STEPS = ("EHLO", "MAIL", "RCPT", "DATA")
HANG_UP = "hang up"


@dataclass(frozen=True)
class Refusal:
    step: str
    reply: str
    only: str = ""
    """The one address that it is for, at RCPT or DATA."""


class Relay(Post):
    def __init__(self, clock):
        super().__init__()
        self.clock, self.refusal, self.delay, self.taken_at = clock, None, timedelta(), {}

    def _refuses(self, step, server, address=""):
        refusal = self.refusal
        if refusal is None or refusal.step != step or refusal.only not in ("", address):
            return None
        if refusal.reply == HANG_UP:
            server.transport.abort()
            return "421 Gone"
        return refusal.reply

    async def handle_EHLO(self, server, session, envelope, hostname, responses):
        session.host_name = hostname
        return [reply] if (reply := self._refuses("EHLO", server)) else responses

    async def handle_HELO(self, server, session, envelope, hostname):
        session.host_name = hostname
        return self._refuses("EHLO", server) or "250 Hello"

    async def handle_MAIL(self, server, session, envelope, address, options):
        if reply := self._refuses("MAIL", server):
            return reply
        envelope.mail_from = address
        return "250 OK"

    async def handle_RCPT(self, server, session, envelope, address, options):
        return self._refuses("RCPT", server, address) or await super().handle_RCPT(
            server, session, envelope, address, options
        )

    async def handle_DATA(self, server, session, envelope):
        self.clock.shift(self.delay)
        if reply := self._refuses("DATA", server, envelope.rcpt_tos[0]):
            return reply
        reply = await super().handle_DATA(server, session, envelope)
        mail = self.mails[-1]
        if mail.header("kind") in ("turn", "reminder"):
            self.taken_at.setdefault((int(mail.header("game")), int(mail.header("turn"))), timezone.now())
        return reply
