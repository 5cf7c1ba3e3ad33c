import gc
import hashlib
import itertools
import os
from pathlib import Path
from types import SimpleNamespace

import pytest
from django.db import connection
from django.utils import translation

from games.actions import terms
from games.clocks.outages import deferrals
from games.players.accounts import add_player
from tests import migrated
from tests.live.post import Post
from tests.live.site import FAST_SWEEP, Site
from tests.lock_order import lock_order, locking_clauses  # noqa: F401
from tests.playing import start_game

# Playwright runs an event loop in the thread that also uses the database.
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "1"

LIVE_FOLDERS = {"browser", "live"}
LIVE_FIXTURES = {"new_site", "live_server", "postgres", "redis"}


def pytest_addoption(parser):
    parser.addoption("--only-database", action="store_true", help="leave out the tests that use no test database")
    parser.addoption("--quick", action="store_true", help="leave out the tests that are marked slow or live")


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers(config):
    """One more than there are cores, because live tests spend much of their time waiting."""
    has_live_tests = not (config.getoption("--quick") or config.getoption("--only-database"))
    return os.process_cpu_count() + has_live_tests


@pytest.hookimpl(wrapper=True)
def pytest_collection_modifyitems(config, items):
    """A test that is pure, or that starts a site with its own database, runs the same whatever the test database.

    The browser tests are slow, and add no query that the tests of the same pages do not make.
    """
    for item in items:
        if set(item.fixturenames) & LIVE_FIXTURES or item.path.parent.name in LIVE_FOLDERS:
            item.add_marker("live")
    if config.getoption("--quick"):
        items[:] = [item for item in items if not (item.get_closest_marker("slow") or item.get_closest_marker("live"))]
    if config.getoption("--only-database"):
        items[:] = [item for item in items if _uses_database(item) and "browser" not in item.path.parts]
    yield
    # After pytest-django's own sorting. The fault run takes longest and mostly waits, so it must not start last.
    items.sort(key=lambda item: item.path.name != "test_short_run.py")


def pytest_collection_finish():
    """Keep the garbage collector from scanning every imported module and collected test again and again."""
    gc.freeze()
    gc.set_threshold(50_000)


def _uses_database(item):
    return {"db", "transactional_db", "live_server"} & set(item.fixturenames) or item.get_closest_marker("django_db")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome, report.longrepr = "failed", f"CI allows no skip: {report.longrepr[-1]}"
    return report


@pytest.fixture(scope="session")
def django_db_keepdb(django_db_modify_db_settings):
    """On SQLite the test database starts as a migrated copy, in a folder that is thrown away."""
    if connection.vendor != "sqlite":
        return False
    migrated.copy_to(Path(connection.settings_dict["TEST"]["NAME"]))
    return True


@pytest.fixture(autouse=True)
def deal_from(monkeypatch, request):
    """Each test gets the same deals on every run, and each of its games another. Called with a seed, it deals that."""
    seeds = (hashlib.sha256(f"{request.node.nodeid} {number}".encode()).hexdigest() for number in itertools.count())
    monkeypatch.setattr(terms, "secrets", SimpleNamespace(token_hex=lambda length: next(seeds)[: 2 * length]))
    return lambda seed: monkeypatch.setattr(terms, "new_seed", lambda: seed)


@pytest.fixture(autouse=True)
def english():
    """A request through the test client leaves its language active."""
    translation.deactivate()


@pytest.fixture(autouse=True)
def no_unsaved_deferral(monkeypatch):
    """The process remembers one until its next sign of life."""
    monkeypatch.setattr(deferrals, "_unsaved", None)


@pytest.fixture
def ada(db):
    return add_player("Ada", "ada@example.org")


@pytest.fixture
def ben(db):
    return add_player("Ben", "ben@example.org")


@pytest.fixture
def cleo(db):
    return add_player("Cleo", "cleo@example.org")


@pytest.fixture
def game(ada, ben):
    """Just started, with Ada to open."""
    return start_game(ada, ben)


@pytest.fixture
def post():
    """A real SMTP server for the players' mail."""
    server = Post()
    server.open()
    yield server
    server.close()


@pytest.fixture
def new_site(tmp_path):
    sites = []

    def make(post=None, **settings):
        sites.append(Site(tmp_path, post, **FAST_SWEEP | settings))
        return sites[-1]

    yield make
    for site in sites:
        site.kill()
