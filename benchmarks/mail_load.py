"""From a reply to the next player's mail at 20 moves a second, over SMTP, on PostgreSQL, Redis and two workers."""

import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from statistics import median

from benchmarks.figures import Figure, percentile_95
from benchmarks.running import ask_for_receipts, running_cluster
from tests.live.post import Received
from tests.live.waiting import eventually

RATE = 20
GAMES = 100
TURNS = 6


def run() -> Iterator[Figure]:
    sent: dict[tuple[int, int], float] = {}
    turn_mails: dict[tuple[int, int], Received] = {}
    with running_cluster(webs=1, workers=2, beats=1) as (site, post), ThreadPoolExecutor(8) as senders:
        ask_for_receipts(site)
        unsorted = 0

        def mail_for(game: int, turn: int) -> Received:
            def look() -> Received | None:
                nonlocal unsorted
                for mail in post.mails[unsorted:]:
                    unsorted += 1
                    if mail.header("kind") == "turn":
                        turn_mails.setdefault((int(mail.header("game")), int(mail.header("turn"))), mail)
                return turn_mails.get((game, turn))

            return eventually(look, f"turn {turn} of game {game}", seconds=120)

        games = [site.start_game("Ada", "Ben") for _ in range(GAMES)]
        for game in games:
            mail_for(game, 1)
        start, replies = time.monotonic(), []
        for index, (turn, game) in enumerate((turn, game) for turn in range(1, TURNS + 1) for game in games):
            mail = mail_for(game, turn)
            # From when the reply was due, so that a server which falls behind cannot slow its own load down.
            sent[game, turn] = start + index / RATE
            time.sleep(max(sent[game, turn] - time.monotonic(), 0))
            replies.append(senders.submit(site.reply, mail, mail.example))
        for reply in replies:
            reply.result()
        waits = [mail_for(game, turn + 1).at - at for (game, turn), at in sent.items()]
    detail = f"{len(waits)} moves, each with its receipt; median {median(waits):.2f} s"
    yield Figure("Reply to next mail, 95th percentile", percentile_95(waits), "s", at_most=2, detail=detail)
