"""Moves through the API against a bare view that authenticates and writes a row, on granian and PostgreSQL."""

from collections.abc import Iterator
from functools import partial
from random import Random
from statistics import median

from benchmarks.figures import Figure, seconds_of
from benchmarks.running import running_cluster

GAMES = 15


def run() -> Iterator[Figure]:
    games, bare, chance = [], [], Random(1)
    # Without workers: they would compete for the cores, and are no part of the request.
    with running_cluster(webs=1, workers=0, beats=0, DJANGO_SETTINGS_MODULE="benchmarks.bare.settings") as (
        site,
        _post,
    ):
        for _ in range(GAMES + 1):
            path, moves = f"/games/{site.start_game('Ada', 'Ben')}", []
            state = site.api("Ada", "GET", path)
            while mover := state["to_move"]:
                move = chance.choice(site.api(mover, "GET", f"{path}/legal-moves")["moves"])
                body = {"turn": state["turn"], "move": move}
                bare.append(seconds_of(partial(site.api, mover, "POST", "/bare", body)))
                moves.append(seconds_of(partial(site.api, mover, "POST", f"{path}/moves", body)))
                state = site.api("Ada", "GET", path)
            games.append(moves)
    del games[0]  # It warms the server up.
    usual, least = median(seconds for moves in games for seconds in moves), median(bare)
    first, last = (median(moves[index] for moves in games) for index in (0, -1))
    yield Figure("A move against the bare view", usual / least, at_most=2.5, detail=_both(usual, least))
    yield Figure("A game's last move against its first", last / first, at_most=1.5, detail=_both(last, first))


def _both(one: float, other: float) -> str:
    return f"{one * 1000:.1f} ms and {other * 1000:.1f} ms"
