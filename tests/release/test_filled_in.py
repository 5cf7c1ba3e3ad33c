"""Columns that came after the first release are filled in for its rows."""

import sqlite3
from contextlib import closing

from tests.release.snapshots import FIRST_RELEASE

ODD_PLAYERS = {
    "former-pupil": ("pupil@example.org", "", False, "person"),
    "Bot-tle": ("bottle@example.org", "", True, "person"),
    "guest-taken-over": ("", "", False, "deleted"),
    "guest-deactivated": ("", "kim@example.org", False, "guest"),
}


def test_kinds_referees_and_rules_versions(new_site):
    site = new_site()
    path = FIRST_RELEASE.extract_database(site.folder / "data/zatre.sqlite3")
    with closing(sqlite3.connect(path, isolation_level=None)) as database:
        people = database.execute("SELECT id FROM players_player WHERE email != ''").fetchall()
        for (pk,), (name, (*columns, _kind)) in zip(people, ODD_PLAYERS.items(), strict=False):
            change = "UPDATE players_player SET username = ?, email = ?, guest_address = ?, is_active = ? WHERE id = ?"
            database.execute(change, [name, *columns, pk])

    migrated = site.run("migrate")

    assert migrated.returncode == 0, migrated.stderr
    with closing(sqlite3.connect(path)) as database:
        kinds = dict(database.execute("SELECT username, kind FROM players_player"))
        refereed = set(database.execute("SELECT id FROM games_game WHERE is_refereed"))
        assert set() < refereed == set(database.execute("SELECT game_id FROM tournaments_table"))
        assert set(database.execute("SELECT rules_version FROM tournaments_tournament")) == {(1,)}
    assert {name: kinds.pop(name) for name in ODD_PLAYERS} == {name: odd[-1] for name, odd in ODD_PLAYERS.items()}
    by_prefix = {(name.partition("-")[0] if "-" in name else "", kind) for name, kind in kinds.items()}
    assert by_prefix == {("", "person"), ("bot", "bot"), ("guest", "guest"), ("former", "deleted")}
