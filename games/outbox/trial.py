"""The trial mailbox: without a mail server, mail is kept as files in the data folder."""

import time
from collections.abc import Collection, Sequence
from datetime import datetime
from email import message_from_bytes, policy
from email.message import EmailMessage as ParsedMessage
from pathlib import Path

from django.conf import settings
from django.core.mail import EmailMessage
from django.core.mail.backends.base import BaseEmailBackend


class TrialBackend(BaseEmailBackend):
    def send_messages(self, email_messages: Sequence[EmailMessage]) -> int:
        _folder().mkdir(exist_ok=True)
        for message in email_messages:
            draft = _folder() / f"{time.time_ns()}.part"
            draft.write_bytes(message.message().as_bytes())
            draft.replace(draft.with_suffix(".eml"))
        return len(email_messages)


def numbers() -> list[int]:
    """Of the mails in the box, newest first."""
    return sorted((int(path.stem) for path in _folder().glob("*.eml") if path.stem.isdigit()), reverse=True)


def read(number: int) -> ParsedMessage | None:
    path = _folder() / f"{number}.eml"
    return message_from_bytes(path.read_bytes(), policy=policy.default) if path.exists() else None


def forget_before(moment: datetime) -> None:
    for number in numbers():
        if number < moment.timestamp() * 10**9:
            (_folder() / f"{number}.eml").unlink(missing_ok=True)


def forget_to(addresses: Collection[str]) -> None:
    for number in numbers():
        if (mail := read(number)) and str(mail["To"]).lower() in addresses:
            (_folder() / f"{number}.eml").unlink(missing_ok=True)


def _folder() -> Path:
    return Path(settings.DATA_DIR) / "mailbox"
