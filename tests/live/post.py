"""The players' side of the mail: a real SMTP server that keeps what it gets, and a way to press Reply."""

import re
import smtplib
import time
from dataclasses import dataclass
from email import message_from_bytes, policy
from email.message import EmailMessage
from email.utils import parseaddr
from typing import Any

from aiosmtpd.controller import Controller
from aiosmtpd.smtp import Envelope

from tests.live.waiting import eventually, free_port


@dataclass(frozen=True)
class Received:
    message: EmailMessage
    envelope_sender: str
    at: float
    raw: bytes

    @property
    def text(self) -> str:
        body = self.message.get_body(("plain",))
        assert body is not None
        return str(body.get_content()).replace("\r\n", "\n")

    @property
    def example(self) -> str:
        return str(re.findall(r"^Example: (.+)$", self.text, re.MULTILINE)[0])

    @property
    def to(self) -> str:
        return str(self.message["To"])

    @property
    def reply_to(self) -> str:
        return parseaddr(self.message["Reply-To"])[1]

    def header(self, name: str) -> str:
        return str(self.message.get(f"X-Zatre-{name.title()}", ""))

    def reply(self, typed: str) -> bytes:
        reply = EmailMessage(policy.SMTP)
        reply["From"], reply["To"], reply["Subject"] = self.to, self.reply_to, f"Re: {self.message['Subject']}"
        reply["Message-ID"] = f"<{time.time_ns()}@player.example>"
        reply.set_content(f"{typed}\n\n" + "".join(f"> {line}\n" for line in self.text.splitlines()))
        return bytes(reply)


def parse(raw: bytes, envelope_sender: str) -> Received:
    return Received(message_from_bytes(raw, policy=policy.default), envelope_sender, time.monotonic(), raw)


class Post:
    def __init__(self) -> None:
        self.port = free_port()
        self.mails: list[Received] = []
        self.refusals: dict[str, str] = {}
        self._server: Controller | None = None

    def open(self) -> None:
        self._server = Controller(self, hostname="127.0.0.1", port=self.port, ready_timeout=30)
        self._server.start()

    def close(self) -> None:
        if self._server:
            self._server.stop()
            self._server = None

    async def handle_RCPT(self, server: Any, session: Any, envelope: Envelope, address: str, options: Any) -> str:
        if address not in self.refusals:
            envelope.rcpt_tos.append(address)
        return self.refusals.get(address, "250 OK")

    async def handle_DATA(self, server: Any, session: Any, envelope: Envelope) -> str:
        self.mails.append(parse(envelope.original_content or b"", envelope.mail_from or ""))
        return "250 OK"

    def matching(self, to: str | None = None, **headers: object) -> list[Received]:
        wanted = [mail for mail in self.mails if to in (None, mail.to)]
        return [mail for mail in wanted if all(mail.header(name) == str(value) for name, value in headers.items())]

    def wait_for(self, to: str | None = None, **headers: object) -> Received:
        return eventually(lambda: self.matching(to, **headers), f"a mail to {to or 'anyone'} with {headers}")[0]


def send(port: int, sender: str, recipient: str, raw: bytes) -> None:
    with smtplib.SMTP("127.0.0.1", port, local_hostname="player.example", timeout=30) as smtp:
        smtp.sendmail(sender, [recipient], raw)
