"""The wheel, installed into a folder of its own, away from the checkout."""

import subprocess
import sys
from pathlib import Path

from hatchling.builders.wheel import WheelBuilder

from tests.live.site import CHECKOUT
from tests.live.waiting import eventually
from zatre_site import cli


def test_the_installed_command_plays_a_game(new_site, post, tmp_path, monkeypatch):
    (wheel,) = WheelBuilder(str(CHECKOUT)).build(directory=str(tmp_path), versions=["standard"])
    target = tmp_path / "installed"
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--no-index", "--no-deps", "--no-compile"]
    subprocess.run([*pip, "--target", target, wheel], check=True)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("tests.live.site.MANAGE", (str(target / "bin" / "zatre"),))
    site = new_site(post, PYTHONPATH=str(target), HOME=str(tmp_path), XDG_DATA_HOME="", ZATRE_DATA_DIR="")
    site.starts_from_nothing = True
    del site.environment["DJANGO_SETTINGS_MODULE"]

    site.start()
    site.add_players("Ada")
    game = site.api("Ada", "POST", "/games", {"rules": "card", "opponents": ["bot-easy"]})["id"]
    eventually(lambda: post.matching(kind="turn"), "a turn mail")
    site.api("Ada", "POST", f"/games/{game}/resign")
    eventually(lambda: post.matching(kind="finished"), "the result")

    assert site.run("up", "--help").stdout.startswith("usage: zatre up")
    assert site.run("--version").stdout.strip() == cli.version() == Path(wheel).name.split("-")[1]
    assert site.request("GET", f"/games/{game}/")[0] == 200
    static = CHECKOUT / "games" / "static"
    assert {site.request("GET", f"/static/{file.relative_to(static)}")[0] for file in static.rglob("*.*")} == {200}
    for folder in ("templates", "locale"):
        assert _files(target / "zatre_site" / folder) == _files(CHECKOUT / folder)
    assert [path.parent.name for path in tmp_path.rglob("zatre.sqlite3")] == ["zatre"]
    assert not list(target.rglob("zatre.sqlite3"))
    assert "Traceback" not in site.log


def _files(folder):
    return {path.relative_to(folder) for path in folder.rglob("*") if path.is_file()}
