"""What a small host's mail server does to the site. Each fault lasts until a mail has met it."""

import time
from datetime import UTC, datetime
from itertools import chain, repeat

from tests.faults.stage import Stage

SLOW_SECONDS = 3
UNSENT = "SELECT 1 FROM outbox_mail WHERE state = 'waiting' AND message_id = ANY(%s)"


def cut_off(stage: Stage, seconds: float) -> None:
    """Between a mail's last line and its acknowledgement, where the sender cannot know whether it arrived."""
    mailroom = stage.mailroom
    mailroom.has_hung_up.clear()
    mailroom.hangs_up = True
    try:
        stage.players.play_until(mailroom.has_hung_up.is_set, "a mail to hang up on")
        mailroom.close()
    finally:
        mailroom.hangs_up = False
    time.sleep(seconds)
    mailroom.open()


def exceed_quota(stage: Stage, step: str, answer: str, seconds: float) -> None:
    mailroom, before = stage.mailroom, stage.mailroom.refused
    mailroom.over_quota = {step: answer}
    try:
        stage.players.play_until(lambda: mailroom.refused > before, "a mail to refuse")
        time.sleep(seconds)
    finally:
        mailroom.over_quota = {}


def answer_late(stage: Stage, seconds: float) -> None:
    """One mail takes the plan's longest time, and all others a few seconds."""
    mailroom, slowest, began = stage.mailroom, stage.plan.slowest_answer, datetime.now(UTC)
    before = len(mailroom.answered_late)
    mailroom.delays = chain([slowest], repeat(SLOW_SECONDS))
    try:
        stage.players.play_until(lambda: len(mailroom.answered_late) > before, "a mail to be slow with")
        time.sleep(max(seconds, slowest))
    finally:
        mailroom.delays = iter(())
    # The next fault could rightly make a mail come twice that is still on its way.
    ids = [str(mailroom.mails[place].message["Message-ID"]) for place in list(mailroom.answered_late)]
    stage.wait_while_any(UNSENT, ids)
    outages = stage.postgres.query("SELECT cause FROM outages_outage WHERE start > %s", began)
    stage.outages_while_slow += [cause for (cause,) in outages]
