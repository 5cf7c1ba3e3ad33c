"""A site to measure."""

import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from tests.live.cluster import Cluster
from tests.live.post import Post
from tests.live.services import Postgres, Redis
from tests.live.site import Site


@contextmanager
def running_site(**settings: str) -> Iterator[tuple[Site, Post]]:
    """`up` as a process of its own, with the players Ada and Ben, and a real SMTP server for their mail."""
    with tempfile.TemporaryDirectory() as folder:
        post = Post()
        post.open()
        site = Site(Path(folder), post, ZATRE_RATE_LIMITS="off", **settings)
        try:
            site.start()
            site.add_players("Ada", "Ben")
            yield site, post
        finally:
            site.kill()
            post.close()


@contextmanager
def running_cluster(webs: int, workers: int, beats: int, **settings: str) -> Iterator[tuple[Site, Post]]:
    """The same on PostgreSQL and Redis, with a process for each part."""
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        post, postgres, redis = Post(), Postgres(), Redis()
        for start, stop in ((post.open, post.close), (postgres.start, postgres.remove), (redis.start, redis.stop)):
            start()
            stack.callback(stop)
        cluster = Cluster(folder, post, postgres, redis, webs, workers, beats, ZATRE_RATE_LIMITS="off", **settings)
        stack.callback(cluster.kill)
        cluster.add_players("Ada", "Ben")
        cluster.start()
        yield cluster, post


def ask_for_receipts(site: Site) -> None:
    """For every move of every player, which is the most that a move by mail can cost."""
    site.run("shell", "-c", "from games.players.models import Player; Player.objects.update(wants_receipts=True)")
