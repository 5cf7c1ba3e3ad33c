"""No process imports from its working directory, which here holds a decoy for every importable name."""

import json
import pkgutil
import shutil
import socket
import sys

import pytest

from tests import migrated
from tests.live.cluster import Member
from tests.live.site import CHECKOUT
from tests.live.waiting import eventually, is_listening


@pytest.fixture(autouse=True)
def decoy_directory(tmp_path, monkeypatch):
    directory, import_log = tmp_path / "decoys", tmp_path / "imported_decoys"
    directory.mkdir()
    import_log.touch()
    # The log also shows an import whose error a library suppresses.
    source = f"with open({str(import_log)!r}, 'a') as log: print(__name__, file=log)\nraise ImportError('decoy')\n"
    for name in {module.name for module in pkgutil.iter_modules()} | sys.stdlib_module_names:
        (directory / f"{name}.py").write_text(source)
    monkeypatch.chdir(directory)
    yield directory
    assert import_log.read_text() == ""


def test_a_file_argument_is_relative_to_the_working_directory(new_site, decoy_directory):
    shutil.copy(CHECKOUT / "tests/engine/vectors/card-2p-0.json", decoy_directory / "record.json")

    process = new_site().run("replay", "record.json", "--json")

    assert json.loads(process.stdout)["finished"], process.stderr


def test_up_plays_a_bots_move_in_a_child_process(new_site):
    site = new_site()
    site.start()
    site.add_players("Ada")
    path = f"/games/{site.api('Ada', 'POST', '/games', {'rules': 'card', 'opponents': ['bot-easy']})['id']}"

    def wait_for_turn():
        eventually(lambda: site.request("GET", f"/api/v1{path}/legal-moves", name="Ada")[0] == 200, "Ada's turn")
        return site.api("Ada", "GET", path)["turn"]

    turn = wait_for_turn()
    move = site.api("Ada", "GET", f"{path}/legal-moves")["moves"][0]
    site.api("Ada", "POST", f"{path}/moves", {"turn": turn, "move": move})

    assert wait_for_turn() == turn + 2


@pytest.mark.parametrize("arguments", [("web", "--workers", "1"), ("worker", "--concurrency", "1"), ("beat",)], ids=str)
def test_a_service_starts(new_site, tmp_path, arguments):
    is_web = arguments[0] == "web"
    # A bound socket that does not listen refuses each connection, which a service logs once it has started.
    with socket.socket() as broker:
        broker.bind(("127.0.0.1", 0))
        site = new_site(REDIS_URL=f"redis://127.0.0.1:{broker.getsockname()[1]}/0")
        migrated.copy_to(tmp_path / "data" / "zatre.sqlite3")
        port_arguments = ("--port", str(site.port)) if is_web else ()
        service = Member(arguments[0], (*arguments, *port_arguments), site.environment, tmp_path / "service.log")

        def has_started():
            assert service.is_running, service.log.read_text()
            if is_web:
                return is_listening(site.port) and site.request("GET", "/")[0] == 200
            return "Connection refused" in service.log.read_text()

        service.start()
        try:
            eventually(has_started, f"{service.name} to start")
        finally:
            service.kill()
