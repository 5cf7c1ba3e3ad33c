"""The resident memory of `up` and its children over 10,000 moves, with mails, bots, ratings and reviews."""

import sys
from collections.abc import Iterator
from pathlib import Path

from benchmarks.figures import Figure
from benchmarks.running import ask_for_receipts, running_site
from tests.live.site import Site
from tests.live.waiting import eventually

MOVES = 10_000
WARM_UP = 2_000
BY_MAIL_EVERY = 10


def run() -> Iterator[Figure]:
    samples: list[tuple[int, float]] = []
    with running_site() as (site, post):
        assert site.process is not None
        ask_for_receipts(site)
        _start_the_children(site)
        played = 0
        while played < MOVES:
            game = site.start_game("Ada", "Ben")
            state = site.api("Ada", "GET", f"/games/{game}")
            while state["to_move"]:
                turn, mover = state["turn"], state["to_move"]
                if turn % BY_MAIL_EVERY:
                    move = site.api(mover, "GET", f"/games/{game}/legal-moves")["moves"][0]
                    state = site.api(mover, "POST", f"/games/{game}/moves", {"turn": turn, "move": move})
                else:
                    mail = post.wait_for(kind="turn", game=game, turn=turn)
                    site.reply(mail, mail.example)
                    post.wait_for(kind="played", game=game, turn=turn)
                    state = site.api("Ada", "GET", f"/games/{game}")
                    site.request("GET", f"/games/{game}/")
            played += state["turn"] - 1
            post.mails.clear()
            samples.append((played, _megabytes(site.process.pid)))
            print(f"\r  {played} moves, {samples[-1][1]:.0f} MB", end="", file=sys.stderr, flush=True)
    print(file=sys.stderr)
    warm = next(size for moves, size in samples if moves >= WARM_UP)
    yield Figure("The most", max(size for _, size in samples), "MB", at_most=300)
    detail = f"{warm:.0f} MB and {samples[-1][1]:.0f} MB"
    yield Figure(f"At the end, against move {WARM_UP}", samples[-1][1] / warm, at_most=1.1, detail=detail)


def _start_the_children(site: Site) -> None:
    """A bot's move and a pairing, so that every process that `up` may have is counted."""
    game = site.api("Ada", "POST", "/games", {"rules": "card", "opponents": ["bot-strong"]})["id"]
    move = site.api("Ada", "GET", f"/games/{game}/legal-moves")["moves"][0]
    site.api("Ada", "POST", f"/games/{game}/moves", {"turn": 1, "move": move})
    club = site.api("Ada", "POST", "/clubs", {"name": "Club"})["slug"]
    plan = {"club": club, "name": "Open", "rules": "card", "rounds": 1}
    path = f"/tournaments/{site.api('Ada', 'POST', '/tournaments', plan)['id']}"
    for name in ("Ada", "Ben"):
        site.api(name, "POST", f"{path}/entries")
    site.api("Ada", "POST", f"{path}/start")
    eventually(lambda: site.api("Ada", "GET", path)["rounds"], "the pairing")


def _megabytes(pid: int) -> float:
    """Pages that several of the processes share are counted for each."""
    folder = Path(f"/proc/{pid}")
    status = dict(line.split(":", 1) for line in (folder / "status").read_text().splitlines())
    children = [int(child) for listing in folder.glob("task/*/children") for child in listing.read_text().split()]
    return int(status.get("VmRSS", "0 kB").split()[0]) * 1024 / 1e6 + sum(map(_megabytes, children))
