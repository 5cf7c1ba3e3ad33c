import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from urllib.parse import urlsplit

from tests.live.site import Site
from tests.live.waiting import eventually


def test_a_site_moves_to_postgresql_and_back_in_the_middle_of_a_game(new_site, post, postgres, tmp_path):
    old, backup = new_site(post), tmp_path / "zatre.backup"
    old.start()
    old.add_players("Ada", "Ben", "Cleo")
    game = old.start_game("Ada", "Ben")
    mail = post.wait_for(kind="turn", game=game)
    with ThreadPoolExecutor() as pool:
        saving = pool.submit(old.run, "backup", backup)
        while not saving.done():
            busy = old.api("Cleo", "POST", "/games", {"rules": "card", "opponents": ["bot-easy"]})["id"]
            eventually(lambda busy=busy: post.matching(kind="turn", game=busy), "Cleo's turn")
    assert saving.result().returncode == 0, saving.result().stderr
    old.kill()

    new = new_site(post, DATABASE_URL=postgres.empty_url, ZATRE_DATA_DIR=str(tmp_path / "new"))
    new.tokens = old.tokens
    restored = new.run("restore", backup)
    assert restored.returncode == 0, restored.stderr
    new.start()
    new.reply(mail, mail.example)

    post.wait_for(kind="turn", game=game, turn=2)
    assert new.api("Ben", "GET", f"/games/{game}")["turn"] == 2
    assert new.request("GET", urlsplit(mail.message["List-Unsubscribe"].strip(" <>").split(">")[0]).path)[0] == 200

    assert new.run("backup", backup).returncode == 0
    back = Site(tmp_path, None, ZATRE_DATA_DIR=str(tmp_path / "back"))
    assert back.run("restore", backup).returncode == 0
    query = "SELECT seed, created_at, allowance, bank FROM games_game WHERE id = ?"
    rows = []
    for folder in ("data", "back"):
        with closing(sqlite3.connect(tmp_path / folder / "zatre.sqlite3")) as database:
            rows.append(database.execute(query, [game]).fetchone())
    assert rows[0] and rows[0] == rows[1]
