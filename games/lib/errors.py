"""How an action says no. Pages, mail, the API and commands each show these in their own way."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from math import ceil

from django.utils.translation import gettext

from games.engine.refusals import Refusal

MAX_MESSAGE_LENGTH = 5_000


def truncate_message(message: str) -> str:
    """Remove the middle of a long message. That is where it quotes the input, and its ends name the cause."""
    if len(message) <= MAX_MESSAGE_LENGTH:
        return message
    end_length = (MAX_MESSAGE_LENGTH - 1) // 2
    return f"{message[:end_length]}…{message[-end_length:]}"


class Refused(Exception):
    """Nothing was changed. `code` is for programs; the message is a translated sentence that names the cause."""

    status = 422

    def __init__(self, code: str, message: str) -> None:
        self.code = code
        self.message = truncate_message(message)
        super().__init__(self.message)
        self.headers: dict[str, str] = {}


class Forbidden(Refused):
    status = 403


class NotFound(Refused):
    status = 404


class Conflict(Refused):
    """The request would have been fine at another time."""

    status = 409


class TooOften(Refused):
    status = 429

    def __init__(self, code: str, message: str, wait: timedelta) -> None:
        super().__init__(code, message)
        self.headers["Retry-After"] = str(max(ceil(wait.total_seconds()), 1))


@contextmanager
def refusals_worded() -> Iterator[None]:
    """Pure code cannot translate. This passes its refusal on as an action's, in the reader's language."""
    try:
        yield
    except Refusal as refusal:
        raise Refused(refusal.code, refusal.worded(gettext)) from None
