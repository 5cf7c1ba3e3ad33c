import sqlite3
from contextlib import closing

import pytest

from tests.release.snapshots import FIRST_RELEASE, SECRET_KEY

RESIGNED_UNPLAYED = 23
"""The release's last game."""
RATED = (
    "SELECT player_id, rules_name, value, rated_games, games, won, drawn, lost, lost_on_time FROM ratings_rating",
    "SELECT game_id, player_id, place, is_rated, ROUND(mean, 6), ROUND(deviation, 6), rated_games FROM ratings_result",
    "SELECT player_id, opponent_id, games, won, drawn, lost FROM ratings_rivalry WHERE games > 0",
)


def rated(path):
    with closing(sqlite3.connect(path)) as database:
        return [sorted(database.execute(query)) for query in RATED]


@pytest.mark.slow
def test_an_upgrade_and_a_rebuild_keep_the_releases_ratings_but_for_a_game_without_moves(new_site, post, tmp_path):
    site = new_site(post, ZATRE_SECRET_KEY=SECRET_KEY, **FIRST_RELEASE.write_clock_hook(tmp_path))
    path = FIRST_RELEASE.extract_database(site.folder / "data/zatre.sqlite3")
    released = rated(path)

    swept = site.run("sweep")
    upgraded = rated(path)
    rebuilt = site.run("rebuild_ratings")

    assert swept.returncode == 0, swept.stderr
    assert "The ratings are up to date." in rebuilt.stdout, rebuilt.stderr
    assert all(upgraded)
    assert rated(path) == upgraded
    assert upgraded[1] == [result for result in released[1] if result[0] != RESIGNED_UNPLAYED] != released[1]
