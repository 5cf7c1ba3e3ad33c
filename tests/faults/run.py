"""One fault run, from empty servers to the evidence."""

import re
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from itertools import cycle
from pathlib import Path

from games.bots import BOTS
from tests.faults.audit import Arrived, Evidence, Owed, audit
from tests.faults.faults import inflict, schedule
from tests.faults.plan import Plan
from tests.faults.players import ORGANISER, GaveUp, Players
from tests.faults.stage import Stage, staged
from tests.live.cluster import Cluster

OUTBOX = """
    SELECT notice, username, game_id, turn, message_id, state
    FROM outbox_mail LEFT JOIN players_player ON players_player.id = player_id
"""
OUTAGES = 'SELECT extract(epoch FROM coalesce("end", now()) - start)::float FROM outages_outage'
BOTS_TURNS = """
    SELECT move.game_id, turn FROM games_move move
    JOIN games_seat seat ON (seat.game_id, seat.number) = (move.game_id, move.seat)
    JOIN players_player ON players_player.id = player_id WHERE username = ANY(%s)
"""
PAUSED = "SELECT dead_address FROM players_player WHERE dead_address <> ''"
ENOUGH_PERMITS = 1_000_000


@dataclass(frozen=True)
class Outcome:
    evidence: Evidence
    faults: list[str]
    breaches: dict[str, list[str]]


def fault_run(plan: Plan, folder: Path, tell: Callable[[str], None] = print) -> Outcome:
    """The processes' logs stay in the folder."""
    with staged(plan, folder) as stage:
        cluster, players = stage.cluster, stage.players
        cluster.add_players(ORGANISER, *players.names)
        players.tournament = _start_tournament(cluster, plan, players.names)
        players.friendlies = _start_friendlies(players)
        _play(stage, tell)
        stopped = [f"{member.name} stopped by itself." for member in cluster.members if not member.is_running]
        tell(f"move {len(players.acknowledged)}: audit")
        evidence = _evidence(stage)
    breaches = audit(evidence) | {"Players or processes that gave up": players.troubles + stopped}
    return Outcome(evidence, list(stage.struck), breaches)


def _start_tournament(cluster: Cluster, plan: Plan, entrants: list[str]) -> str:
    club = cluster.api(ORGANISER, "POST", "/clubs", {"name": "Fault Finders"})["slug"]
    terms = {"club": club, "name": "Open", "rules": "card", "rounds": plan.rounds}
    path = f"/tournaments/{cluster.api(ORGANISER, 'POST', '/tournaments', terms)['id']}"
    for name in entrants:
        cluster.api(name, "POST", f"{path}/entries")
    cluster.api(ORGANISER, "POST", f"{path}/start")
    return path


def _start_friendlies(players: Players) -> list[int]:
    """Names alternate between mail and API, so neighbours make mixed games, and next neighbours unmixed ones."""
    plan, names, bots = players.plan, players.names, cycle(BOTS)
    hosts = [names[n % len(names)] for n in range(plan.friendlies)]
    guests = [
        next(bots) if n % plan.bot_every == 1 else names[(n + 1 + (n % 3 > 0)) % len(names)]
        for n in range(plan.friendlies)
    ]

    def accept(game: int, guest: str) -> None:
        if guest not in BOTS:
            players.cluster.api(guest, "POST", f"/games/{game}/accept")

    with ThreadPoolExecutor(4) as pool:
        games = list(pool.map(players.challenge, hosts, guests))
        # Accepting starts a clock, so it comes last.
        list(pool.map(accept, games, guests))
    return games


def _play(stage: Stage, tell: Callable[[str], None]) -> None:
    players = stage.players
    time_limit = threading.Timer(stage.plan.seconds, players.must_stop.set)
    time_limit.start()
    players.sit_down()
    try:
        try:
            inflict(schedule(stage), stage, tell)
        except GaveUp as reason:
            players.troubles.append(str(reason))
        players.faults_are_over.set()
        players.permits.release(ENOUGH_PERMITS)
        players.wait_for_all()
    finally:
        time_limit.cancel()
        players.must_stop.set()
        players.permits.release(ENOUGH_PERMITS)


def _evidence(stage: Stage) -> Evidence:
    cluster, players, query = stage.cluster, stage.players, stage.postgres.query
    stage.wait_while_any(f"{OUTBOX} WHERE state = 'waiting'")
    outbox = [Owed(*row) for row in query(OUTBOX)]
    games = {game: cluster.api(ORGANISER, "GET", f"/games/{game}") for game in sorted(stage.game_ids())}
    over = [game for game, state in games.items() if state["status"] == "finished"]
    return Evidence(
        acknowledged=players.acknowledged,
        bots_turns=set(query(BOTS_TURNS, list(BOTS))),
        arrived=[_arrived(stage, place) for place in range(len(stage.mailroom.mails))],
        outbox=outbox,
        games=games,
        records={game: cluster.api(ORGANISER, "GET", f"/games/{game}/record") for game in over},
        friendlies=players.friendlies,
        tournament=cluster.api(ORGANISER, "GET", players.tournament),
        entrants=players.names,
        rounds=stage.plan.rounds,
        outages=[seconds for (seconds,) in query(OUTAGES)],
        longest_fault=max(stage.struck.values(), default=0),
        outages_while_slow=stage.outages_while_slow,
        paused=[address for (address,) in query(PAUSED)],
        restored=stage.restored,
    )


def _arrived(stage: Stage, place: int) -> Arrived:
    mail = stage.mailroom.mails[place]
    game, turn = (int(value) if (value := mail.header(name)) else None for name in ("game", "turn"))
    set_back = re.search(r"set back to move (\d+)", mail.text, re.IGNORECASE)
    return Arrived(
        mail.header("kind"),
        mail.to,
        game,
        turn,
        str(mail.message["Message-ID"]),
        was_answered_late=place in stage.mailroom.answered_late,
        is_after_restore=stage.restored is not None and place >= stage.restored.first_mail,
        set_back_to=int(set_back[1]) if set_back else None,
    )
