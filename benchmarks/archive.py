"""Archive, profile and tournament pages with 100,000 games against 10,000, in turns, by CPU time, on SQLite."""

import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from statistics import median

from django.core.management import call_command
from django.db import connection, connections
from django.db.backends.sqlite3.base import DatabaseWrapper
from django.test import Client, override_settings
from django.test.utils import CaptureQueriesContext

from benchmarks import stock
from benchmarks.figures import Figure
from games.history.archive.search import Place
from games.players.models import Player
from games.views.listing import PAGE_SIZE
from tournaments.models import Tournament

SIZES = (10_000, 100_000)
REPEATS = 7
DEEP_PAGE = 1000


@dataclass(frozen=True)
class Site:
    database: DatabaseWrapper
    client: Client
    paths: dict[str, str]


def run() -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as folder, override_settings(ALLOWED_HOSTS=["testserver"]), _own_connection():
        small, large = (_site(Path(folder) / f"{size}.sqlite3", size) for size in SIZES)
        for page in small.paths:
            queries = [_queries(site, page) for site in (small, large)]
            times = [[_cpu_seconds(site, page) for site in (small, large)] for _ in range(REPEATS)]
            before, after = (median(column) for column in zip(*times, strict=True))
            detail = f"{before * 1000:.1f} ms and {after * 1000:.1f} ms; {queries[0]} and {queries[1]} queries"
            yield Figure(page, after / before, at_most=1.5, detail=detail)
            if queries[0] != queries[1]:
                yield Figure(f"{page}, further queries", queries[1] - queries[0], "", at_most=0)


@contextmanager
def _own_connection() -> Iterator[None]:
    original = connections["default"]
    try:
        yield
    finally:
        connections["default"] = original


def _site(file: Path, size: int) -> Site:
    options: dict[str, object] = {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": str(file),
        "OPTIONS": {},
        "CONN_MAX_AGE": None,
    }
    database = connections["default"] = DatabaseWrapper(connection.settings_dict | options)
    with database.cursor() as cursor:
        # For building only: closing the connection brings back the usual cache.
        cursor.execute("PRAGMA cache_size = -400000")
        cursor.execute("PRAGMA synchronous = OFF")
    call_command("migrate", verbosity=0)
    tournament = stock.found()
    for start in range(0, size, SIZES[0]):
        stock.add_games(start, start + SIZES[0], tournament)
    database.close()
    client = Client()
    client.force_login(Player.objects.get(username="P1"))
    return Site(database, client, _paths(size, tournament))


def _paths(size: int, tournament: Tournament) -> dict[str, str]:
    # The small archive has no page 1,000, so there the page is as far from the start as its size allows.
    index = max(size - DEEP_PAGE * PAGE_SIZE, size // 10)
    place, club = Place(stock.START + index * stock.PACE, stock.FIRST_ID + index), tournament.club.slug
    searches = {
        "first page": "",
        "page 1,000": f"before={place}",
        "page 1,000, backwards": f"after={place}",
        "player": "player=P2",
        "player, deep": f"player=P2&before={place}",
        "player's wins": "player=P2&result=won",
        "player's losses on time": "player=P2&result=lost&ending=on_time",
        "opponent": "player=P2&opponent=P3",
        "club": f"club={club}",
        "player in a club": f"player=P2&club={club}",
        "tournament": f"tournament={stock.FIRST_ID}",
        "player in a tournament": f"player=P2&tournament={stock.FIRST_ID}",
        "rule set": "rules=board",
        "ending": "ending=on_time",
        "an ending that no game has": "ending=void",
        "that, with a rule set": "ending=void&rules=board",
        "that, with a player's losses": "ending=void&player=P2&result=lost",
        "dates": "since=2020-02-01&until=2020-02-29",
        "imports": "source=imported",
        "imports by name": "source=imported&player=P2",
    }
    return {f"Archive: {name}": f"/archive/?{search}" for name, search in searches.items()} | {
        "Profile": "/players/P2/",
        "Tournament": tournament.get_absolute_url(),
        "Tournament: round": f"{tournament.get_absolute_url()}rounds/1/",
        "Tournament: crosstable": f"{tournament.get_absolute_url()}crosstable/",
    }


def _queries(site: Site, page: str) -> int:
    _cpu_seconds(site, page)
    with CaptureQueriesContext(site.database) as queries:
        _cpu_seconds(site, page)
    return len(queries)


def _cpu_seconds(site: Site, page: str) -> float:
    connections["default"] = site.database
    start = time.process_time()
    response = site.client.get(site.paths[page])
    spent = time.process_time() - start
    assert response.status_code == 200 and b"errorlist" not in response.content, page
    return spent
