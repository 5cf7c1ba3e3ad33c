"""A tournament's pages and results with 1,000 players against 100, in round 7 of 9, by CPU time, on SQLite."""

import gc
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from statistics import median

from django.core.management import call_command
from django.db import connection, connections
from django.db.backends.sqlite3.base import DatabaseWrapper
from django.test import Client, override_settings
from django.utils import timezone

from benchmarks.figures import Figure
from games.actions import resign
from games.models import Game
from games.players.tokens import issue_token
from tests.tournaments.crowd import crowd_of, entered, in_round
from tournaments import actions
from tournaments.models import Tournament

SIZES = (100, 1000)
ROUND = 7
REPEATS = 7
WHOLE = {"Print": "print/", "CSV": "standings.csv", "TRF": "report.trf"}
"""These hold every player, and so does the API's answer."""
LINEAR = SIZES[1] / SIZES[0]


@dataclass(frozen=True)
class Site:
    tournament: Tournament
    games: list[Game]
    pages: dict[str, Callable[[], None]]


def run() -> Iterator[Figure]:
    with _database(), override_settings(ALLOWED_HOSTS=["testserver"], RATE_LIMITS=False):
        sites = [_site(size) for size in SIZES]
        times = [[_result(site) for site in sites] for _ in range(REPEATS)]
        yield _figure("Entering one result", times, at_most=1.5)
        for name in sites[0].pages:
            is_whole = name in (*WHOLE, "API")
            times = [[_cpu_seconds(site.pages[name]) for site in sites] for _ in range(REPEATS)]
            yield _figure(name, times, at_most=LINEAR if is_whole else 1.5)


def _figure(name: str, times: list[list[float]], at_most: float) -> Figure:
    small, large = (median(column) for column in zip(*times, strict=True))
    return Figure(name, large / small, at_most=at_most, detail=f"{small * 1000:.1f} ms and {large * 1000:.1f} ms")


@contextmanager
def _database() -> Iterator[None]:
    """SQLite works in this process, so its time counts."""
    original = connections["default"]
    with tempfile.TemporaryDirectory() as folder:
        own = {"ENGINE": "django.db.backends.sqlite3", "NAME": str(Path(folder) / "db"), "CONN_MAX_AGE": None}
        connections["default"] = DatabaseWrapper(connection.settings_dict | own | {"OPTIONS": {}})
        try:
            call_command("migrate", verbosity=0)
            yield
        finally:
            connection.close()
            connections["default"] = original


def _site(size: int) -> Site:
    """The reader is the organiser, who also plays."""
    players = crowd_of(size, f"P{size}x")
    playing, waiting = in_round(ROUND, players), entered(players)
    in_review = in_round(ROUND, players, reviews_pairings=True)
    games = list(Game.objects.filter(tournament_table__round__tournament=playing).order_by("pk"))
    client = Client()
    client.force_login(players[0])
    pages = {
        "Overview": "",
        "Overview, last page": f"?page={size}",
        "Round": f"rounds/{ROUND}/",
        "Round that has ended, last page": f"rounds/1/?page={size}",
        "Crosstable": "crosstable/",
        "Tie-break": "tiebreaks/1/SB/",
        "Log": "log/",
        "Organise": "organise/",
        "Set a result": f"organise/games/{games[0].pk}/",
    }
    paths = {name: playing.get_absolute_url() + page for name, page in (pages | WHOLE).items()} | {
        "Overview before the start": waiting.get_absolute_url(),
        "Organise before the start": f"{waiting.get_absolute_url()}organise/",
        "Pairings in review": f"{in_review.get_absolute_url()}organise/",
    }
    script = Client(headers={"Authorization": f"Bearer {issue_token(players[0], 'benchmark')}"})
    requests: dict[str, Callable[[], None]] = {name: partial(_get, client, path) for name, path in paths.items()}
    return Site(playing, games, requests | {"API": partial(_get, script, f"/api/v1/tournaments/{playing.pk}")})


def _get(client: Client, path: str) -> None:
    assert client.get(path).status_code == 200, path


def _result(site: Site) -> float:
    game = site.games.pop()
    resign(game.pk, game.people[0])
    return _cpu_seconds(partial(actions.advance, site.tournament.pk, timezone.now()))


def _cpu_seconds(work: Callable[[], object]) -> float:
    """A full garbage collection costs as much as several pages, and would fall on whichever came next."""
    gc.collect()
    start = time.process_time()
    work()
    return time.process_time() - start
