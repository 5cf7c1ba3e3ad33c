"""From the start of a reply's SMTP conversation with `up` to the next player's mail at their server."""

import time
from collections.abc import Iterator
from statistics import median

from benchmarks.figures import Figure, percentile_95
from benchmarks.running import running_site

GAMES = 5
TURNS = 40


def run() -> Iterator[Figure]:
    waits = []
    with running_site() as (site, post):
        for _ in range(GAMES):
            game = site.start_game("Ada", "Ben")
            mail = post.wait_for(kind="turn", game=game, turn=1)
            for turn in range(2, TURNS + 2):
                start = time.monotonic()
                site.reply(mail, mail.example)
                mail = post.wait_for(kind="turn", game=game, turn=turn)
                waits.append(mail.at - start)
    detail = f"{len(waits)} moves, one at a time; median {median(waits):.2f} s"
    yield Figure("Reply to next mail, 95th percentile", percentile_95(waits), "s", at_most=2, detail=detail)
