"""The servers and the players of one run, and what its faults note for the audit."""

import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from tests.faults.audit import Restored
from tests.faults.disk import PostgresOnDisk
from tests.faults.mailbox import Mailbox
from tests.faults.mailroom import Mailroom
from tests.faults.plan import Plan
from tests.faults.players import Players
from tests.live.cluster import Cluster
from tests.live.services import Redis
from tests.live.site import FAST_SWEEP


@dataclass
class Stage:
    plan: Plan
    cluster: Cluster
    postgres: PostgresOnDisk
    redis: Redis
    mailroom: Mailroom
    mailbox: Mailbox
    players: Players
    struck: dict[str, float] = field(default_factory=dict)
    """How many seconds each fault lasted."""
    outages_while_slow: list[str] = field(default_factory=list)
    restored: Restored | None = None

    def game_ids(self) -> set[int]:
        return {game for (game,) in self.postgres.query("SELECT id FROM games_game")}

    def wait_while_any(self, sql: str, *values: object) -> None:
        """Rows that are still there after a minute are left for the audit to report."""
        give_up = time.monotonic() + 60
        while self.postgres.query(sql, *values) and time.monotonic() < give_up:
            time.sleep(0.5)


@contextmanager
def staged(plan: Plan, folder: Path) -> Iterator[Stage]:
    settings = {
        "ZATRE_RATE_LIMITS": "off",
        "ZATRE_LEASE_SECONDS": str(plan.lease),
        "ZATRE_GRACE_HOURS": f"{plan.grace / 3600:f}",
        # Mail is counted against it, but it is never used up: a run cannot wait for the next hour.
        "ZATRE_MAILS_PER_HOUR": "1000000",
        **(FAST_SWEEP if plan.has_fast_sweep else {}),
    }
    with ExitStack() as stack:
        mailroom, redis, mailbox = Mailroom(), Redis(), Mailbox()
        mailbox.start()
        stack.callback(mailbox.remove)
        postgres = PostgresOnDisk()
        stack.callback(postgres.remove)
        postgres.start()
        stack.callback(redis.stop)
        redis.start()
        stack.callback(mailroom.close)
        mailroom.open()
        cluster = Cluster(
            folder, mailroom, postgres, redis, webs=2 if plan.kills_all else 1, workers=2, beats=2, **settings
        )
        stack.callback(cluster.kill)
        cluster.start()
        yield Stage(plan, cluster, postgres, redis, mailroom, mailbox, Players(cluster, mailroom, plan))
