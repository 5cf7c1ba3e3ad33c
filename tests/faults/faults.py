"""What is broken, and when."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import partial
from random import Random

import redis as redis_client

from tests.faults import relay
from tests.faults.late_reply import defer_past_deadline
from tests.faults.restore import lose_the_site
from tests.faults.stage import Stage
from tests.live.cluster import Member
from tests.live.services import Redis

QUOTAS = [
    ("RCPT", "550 This account has exceeded its sending limit"),
    ("DATA", "554 Daily message quota exceeded"),
    ("RCPT", "450 Mail send limit exceeded"),
    ("DATA", "451 Temporary local problem"),
]


@dataclass(frozen=True)
class Fault:
    name: str
    happen: Callable[[], object]
    """Returns once it is mended."""


def schedule(stage: Stage) -> list[Fault]:
    """In an order that follows from the plan's seed. Replies come by SMTP up to the restore, and by IMAP after it."""
    dice = Random(stage.plan.seed)
    either = [*_of_processes(stage, dice), *_of_servers(stage), *_of_relay(stage)]
    dice.shuffle(either)
    before, after = either[::2] + _of_listening(stage), either[1::2] + _of_fetching(stage)
    dice.shuffle(before)
    dice.shuffle(after)
    return [*before, Fault("restore a backup", partial(lose_the_site, stage)), *after]


def inflict(faults: list[Fault], stage: Stage, tell: Callable[[str], None]) -> None:
    """Gives each fault an equal share of the moves, and strikes early in it."""
    players, dice, share = stage.players, Random(stage.plan.seed), stage.plan.fewest_moves // len(faults)
    for fault in faults:
        players.permits.release(share)
        players.play_moves(dice.randint(1, max(1, share // 3)))
        tell(f"move {len(players.acknowledged)}: {fault.name}")
        began = time.monotonic()
        fault.happen()
        stage.struck[fault.name] = time.monotonic() - began
        # Otherwise the next fault would prolong this one's outage.
        stage.wait_while_any('SELECT 1 FROM outages_outage WHERE "end" IS NULL')


def _of_processes(stage: Stage, dice: Random) -> list[Fault]:
    kinds = [stage.cluster.webs, stage.cluster.workers, stage.cluster.beats]
    victims = [each for kind in kinds for each in (kind if stage.plan.kills_all else [dice.choice(kind)])]
    return [_kill(each, stage.plan.outage) for each in victims]


def _of_servers(stage: Stage) -> list[Fault]:
    plan, postgres, redis = stage.plan, stage.postgres, stage.redis
    faults = [
        Fault("flush Redis", partial(_flush, redis)),
        _lasting("stop Redis", redis.stop, redis.start, plan.outage),
    ]
    return faults + [_lasting("stop PostgreSQL", postgres.stop, postgres.start, each) for each in plan.outages]


def _of_relay(stage: Stage) -> list[Fault]:
    plan = stage.plan
    faults = [Fault(f"stop SMTP for {each:g} s", partial(relay.cut_off, stage, each)) for each in plan.outages]
    lengths = [each for each in reversed(plan.outages) for _step in ("RCPT", "DATA")]
    for (step, answer), seconds in zip(QUOTAS, lengths, strict=False):
        name = f"answer {step} with “{answer}” for {seconds:g} s"
        faults.append(Fault(name, partial(relay.exceed_quota, stage, step, answer, seconds)))
    return [*faults, Fault("answer DATA late", partial(relay.answer_late, stage, plan.long_outage / 2))]


def _of_listening(stage: Stage) -> list[Fault]:
    seconds = max(stage.plan.outages)
    name = f"{_filling(stage)} for {seconds:g} s, and retry a reply after its deadline"
    return [_kill(stage.cluster.listener, stage.plan.outage), Fault(name, partial(defer_past_deadline, stage, seconds))]


def _of_fetching(stage: Stage) -> list[Fault]:
    plan, postgres, mailbox = stage.plan, stage.postgres, stage.mailbox
    return [
        _kill(stage.cluster.fetcher, plan.outage),
        _lasting("stop Dovecot", mailbox.stop, partial(_reopen_mailbox, stage), max(plan.outages)),
        _lasting(_filling(stage), postgres.fill_disk, postgres.free_disk, max(plan.outage, plan.long_outage / 4)),
    ]


def _reopen_mailbox(stage: Stage) -> None:
    """The fault lasts until the fetcher's next try, up to a minute later, and until what it finds is answered."""
    stage.mailbox.start()
    now = datetime.now(UTC)
    stage.wait_while_any("SELECT 1 FROM outages_pulse WHERE cause = 'fetching' AND at < %s", now)
    now = datetime.now(UTC)
    stage.wait_while_any("SELECT 1 FROM inbox_incoming WHERE read_at IS NULL AND received_at < %s", now)
    now = datetime.now(UTC)
    stage.wait_while_any("SELECT 1 FROM outbox_mail WHERE state = 'waiting' AND not_before < %s", now)


def _filling(stage: Stage) -> str:
    return "fill PostgreSQL's disk" if stage.postgres.has_own_disk else "make PostgreSQL read-only"


def _lasting(name: str, strike: Callable[[], object], mend: Callable[[], object], seconds: float) -> Fault:
    def happen() -> None:
        strike()
        try:
            time.sleep(seconds)
        finally:
            mend()

    return Fault(f"{name} for {seconds:g} s", happen)


def _kill(member: Member, seconds: float) -> Fault:
    def restart() -> None:
        member.start()
        member.wait_until_ready()

    return _lasting(f"kill {member.name}", member.kill, restart, seconds)


def _flush(redis: Redis) -> None:
    with redis_client.Redis.from_url(redis.url) as client:
        client.flushall()
