"""A reply that a full disk turns away, and whose sender tries again only after the deadline."""

import time
from datetime import UTC, datetime, timedelta
from email import message_from_bytes, policy
from random import Random

from tests.faults.players import GaveUp, smtp_code
from tests.faults.stage import Stage
from tests.live.post import Received

CLOCK_SECONDS = 12
LATE_BY = timedelta(seconds=3)


def defer_past_deadline(stage: Stage, seconds: float) -> None:
    """In a game of its own, whose clock is so short that the grace outlasts it."""
    players = stage.players
    game = players.start_game(CLOCK_SECONDS)
    players.friendlies.append(game)
    mail = players.await_mail(game, ("turn", "reminder"), 1)
    raw = _with_photo(mail.reply(mail.example))
    stage.postgres.fill_disk()
    try:
        _expect_deferral(stage, mail, raw)
        time.sleep(seconds)
        _expect_deferral(stage, mail, raw)
    finally:
        stage.postgres.free_disk()
    # The deadline is read again and again, because an outage may yet be credited.
    while (deadline := players.state(game)["deadline"]) and not _is_well_past(deadline):
        time.sleep(1)
    players.play_example(mail, raw)
    players.await_mail(game, ("turn", "reminder"), 2)
    players.resign(game, players.state(game)["to_move"])


def _is_well_past(deadline: str) -> bool:
    return datetime.now(UTC) > datetime.fromisoformat(deadline) + LATE_BY


def _with_photo(raw: bytes) -> bytes:
    """A short reply could still fit into a page that the database has already."""
    reply = message_from_bytes(raw, policy=policy.SMTP)
    reply.add_attachment(Random(0).randbytes(500_000), maintype="image", subtype="jpeg", filename="garden.jpg")
    return bytes(reply)


def _expect_deferral(stage: Stage, mail: Received, raw: bytes) -> None:
    code = 250
    try:
        stage.players.send(mail.to, mail.reply_to, raw)
    except OSError as error:
        code = smtp_code(error)
    if code != 451:
        raise GaveUp(f"On the full disk a reply got {code or 'no answer'} instead of 451.")
