"""What earlier releases stored opens whole and goes on: the database, the backup, queued mail and reply addresses."""

import json
import sqlite3
from contextlib import closing

import pytest

from tests.live.post import parse
from tests.live.waiting import eventually
from tests.release.snapshots import FIRST_RELEASE, SECOND_RELEASE, SECRET_KEY

DJANGO_TABLES = {"auth_permission", "cache", "django_content_type", "django_migrations", "sqlite_sequence"}
"""Django maintains their rows itself."""
GROWING_TABLES = ("outages_outage", "ratings_change")
"""A restore records the time since the backup as outages, and a migration queues a recomputation of the ratings."""


def count_rows(path):
    with closing(sqlite3.connect(path)) as database:
        tables = {name for (name,) in database.execute("SELECT name FROM sqlite_master WHERE type = 'table'")}
        return {
            table: database.execute(f"SELECT COUNT(*) FROM {table}").fetchone()[0] for table in tables - DJANGO_TABLES
        }


def assert_pages_load(site, *paths):
    assert {path: site.request("GET", path)[0] for path in paths} == dict.fromkeys(paths, 200)


@pytest.fixture(params=["database", "backup"])
def upgrade_site(request, new_site, post, tmp_path):
    """Return a function that loads a snapshot, checks each table's row count, and returns the site, not yet started."""

    def upgrade(snapshot):
        site = new_site(post, ZATRE_SECRET_KEY=SECRET_KEY, **snapshot.write_clock_hook(tmp_path))
        database = site.folder / "data/zatre.sqlite3"
        expected_counts = count_rows(snapshot.extract_database(tmp_path / "released.sqlite3"))
        with closing(sqlite3.connect(tmp_path / "released.sqlite3")) as released:
            # A released row can count -1. Now each counted action has one row.
            (expected_counts["limits_tally"],) = released.execute("SELECT SUM(count) FROM limits_tally").fetchone()
        if request.param == "database":
            snapshot.extract_database(database)
            result = site.run("migrate")
        else:
            result = site.run("restore", snapshot.directory / "site.backup", "--moving")
        assert result.returncode == 0, result.stderr
        row_counts = count_rows(database)
        for table in GROWING_TABLES:
            assert row_counts[table] >= expected_counts.pop(table)
        assert {table: row_counts.get(table) for table in expected_counts} == expected_counts
        assert row_counts["tournaments_standingrow"] > 0
        return site

    return upgrade


def assert_mail_flows(site, post, snapshot, game_id):
    turn_mail = parse((snapshot.directory / "turn.eml").read_bytes(), "")

    site.reply(turn_mail, turn_mail.example)

    assert "Gerda" in post.wait_for("hans@example.org", kind="turn", game=game_id, turn=2).text
    assert post.wait_for("hans@example.org", kind="invitation", game=game_id + 1)


def test_a_site_of_the_first_release_goes_on(upgrade_site, post):
    site = upgrade_site(FIRST_RELEASE)
    site.start()

    assert_mail_flows(site, post, FIRST_RELEASE, game_id=25)
    assert_pages_load(site, "/archive/", "/games/1/", "/games/1/moves/5/", "/players/Ada/")
    assert_pages_load(site, "/tournaments/1/", "/tournaments/2/")
    assert b"a 10, 11 and 12" in site.request("GET", "/games/25/")[1]


def resign_running_games(site, tables):
    """The player in the second seat resigns."""
    for table in tables:
        path, player = f"/games/{table['game']}", table["players"][1]
        if site.api(player, "GET", path)["status"] == "playing":
            site.api(player, "POST", f"{path}/resign")


def test_a_site_of_the_second_release_goes_on(upgrade_site, post):
    site = upgrade_site(SECOND_RELEASE)
    site.tokens = json.loads((SECOND_RELEASE.directory / "api_tokens.json").read_text())
    site.start()

    assert_mail_flows(site, post, SECOND_RELEASE, game_id=48)
    assert_pages_load(site, "/archive/", "/players/Ada/", "/leagues/1/", "/matches/1/", "/matches/2/")
    assert_pages_load(site, *(f"/tournaments/{number}/" for number in (1, 3, 5, 6, 7, 10)))

    def get_state(path):
        return site.api("Ada", "GET", path)

    league, match, swiss = "/leagues/1", "/matches/1", "/tournaments/6"
    assert get_state(league)["season"] == 2
    assert get_state(match)["status"] == "playing"
    assert len(get_state(swiss)["rounds"]) == 2
    resign_running_games(site, get_state(match)["tables"])
    for path in (swiss, *(f"/tournaments/{division}" for division in get_state(league)["divisions"])):
        resign_running_games(site, [table for round_ in get_state(path)["rounds"] for table in round_["tables"]])

    eventually(lambda: get_state(match)["status"] == "finished", "the end of the match")
    eventually(lambda: len(get_state(swiss)["rounds"]) == 3, "round 3 of the Swiss")
    eventually(lambda: get_state(league)["season"] == 3, "season 3 of the league")
    assert "Traceback" not in site.log
