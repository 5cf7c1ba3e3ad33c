"""The engine's share of a request, over three whole games against `up`."""

import json
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from random import Random
from statistics import median

from benchmarks.figures import Figure, seconds_of
from benchmarks.running import running_site
from games.engine.notation import read_move
from games.engine.position import Position
from games.engine.record import read_record
from games.engine.replay import replay

GAMES = 3
MID_GAME = range(8, 18)


def run() -> Iterator[Figure]:
    requests, validations, listings = [], [], []
    chance = Random(1)
    with running_site() as (site, post):
        for _ in range(GAMES):
            game = site.start_game("Ada", "Ben")
            path = f"/games/{game}"
            while mover := (state := site.api("Ada", "GET", path))["to_move"]:
                # The worker must be idle, or its mail would count as part of the request.
                post.wait_for(kind="turn", game=game, turn=state["turn"])
                move = chance.choice(site.api(mover, "GET", f"{path}/legal-moves")["moves"])
                body = {"turn": state["turn"], "move": move}
                requests.append(seconds_of(partial(site.api, mover, "POST", f"{path}/moves", body)))
            record = read_record(json.dumps(site.api("Ada", "GET", f"{path}/record")).encode())
            for turn, text in zip(replay(record).turns, record.moves, strict=True):
                # A copy has nothing cached, like the position in a request.
                validations.append(seconds_of(partial(_validate, replace(turn.before), text)))
                if len(turn.before.layout) in MID_GAME:
                    listings.append(seconds_of(replace(turn.before).legal_moves))
    request = median(requests)
    for what, times, target in (
        ("Validating a move", validations, 1 / 20),
        ("Listing a mid-game hand", listings, 1 / 2),
    ):
        detail = f"{median(times) * 1000:.2f} ms against {request * 1000:.1f} ms for a move through the API"
        yield Figure(what, median(times) / request, at_most=target, detail=detail)


def _validate(position: Position, text: str) -> None:
    position.score(read_move(text))
