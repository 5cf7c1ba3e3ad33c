import gzip
import json
import threading
from datetime import timedelta
from io import StringIO
from pathlib import Path

import pytest
import time_machine
from django.apps import apps
from django.core.management import CommandError, call_command
from django.db import connection
from django.utils import timezone

from games.jobs.sweep import sweep_now
from games.legal.texts import save_text
from games.lib.site import Page
from games.models import Game, Move
from games.players.accounts import add_player
from games.players.models import Player
from games.players.tokens import holder_of
from tests.history.restores.ids import short_ids_afterwards as short_ids_afterwards
from tests.mailing import answer, collect, only
from tests.playing import fresh, play
from zatre_site.backup import file
from zatre_site.backup.saving import save

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.slow]
OLD = Path(__file__).with_name("format-1.backup")


@pytest.fixture(autouse=True)
def path(tmp_path, settings):
    settings.DATA_DIR = tmp_path
    return tmp_path / "zatre.backup"


def run(*arguments):
    chatter = StringIO()
    call_command(*map(str, arguments), stdout=StringIO(), stderr=chatter)
    return chatter.getvalue()


def empty():
    call_command("flush", interactive=False, verbosity=0)


def everything():
    models = apps.get_models(include_auto_created=True)
    return {m._meta.label: list(m._base_manager.order_by("pk").values_list()) for m in models}


def rewrite(path, change):
    lines = [json.loads(line) for line in gzip.decompress(path.read_bytes()).splitlines()]
    change(lines)
    path.write_bytes(gzip.compress(b"".join(map(file.line, lines))))


@pytest.mark.both_databases
def test_every_table_is_saved_in_a_private_file(path):
    run("backup", path)

    saved = {item.model for item in file.read_contents(path) if isinstance(item, file.Table)}
    tables = {m._meta.db_table for m in apps.get_models(include_auto_created=True) if m._meta.label_lower in saved}
    assert set(connection.introspection.table_names()) - tables == {"django_migrations"}
    assert path.stat().st_mode & 0o777 == 0o600


@pytest.mark.both_databases
def test_a_move_is_exact_and_the_gap_is_credited(game, path, settings):
    mail = only(collect(), "turn")
    answer(mail, mail.example)
    last_id = add_player("Gone", "gone@example.org").pk
    Player.objects.get(pk=last_id).delete()
    Game.objects.update(bank=timedelta(days=400, microseconds=1))
    sweep_now()
    before, deadline = everything(), fresh(game).deadline
    run("backup", path)
    empty()

    with time_machine.travel(timezone.now() + timedelta(days=30)):
        assert "Warning" not in run("restore", path, "--moving")
        after = everything()
        sweep_now()

    assert len(after.pop("outages.Outage")) == len(before.pop("outages.Outage")) + 1
    assert after == before
    assert abs(fresh(game).deadline - deadline - timedelta(days=30)) < timedelta(minutes=5)
    assert add_player("New", "new@example.org").pk > last_id
    assert (path.parent / "secret_key").read_text() == settings.SECRET_KEY


def test_the_legal_texts_of_staff_survive_a_restore(ada, client, path):
    ada.is_staff = True
    texts = {(page, language): f"Bærum-Süd {page} {language}" for page in Page for language in ("en", "de", "nb")}
    for (page, language), text in texts.items():
        save_text(ada, page, language, text)
    run("backup", path)
    empty()
    assert "Bærum" not in client.get("/imprint/").text

    run("restore", path)

    for (page, language), text in texts.items():
        assert f"<p>{text}</p>" in client.get(f"/{page}/", headers={"Accept-Language": language}).text


@pytest.mark.both_databases
def test_a_move_during_a_backup_neither_waits_nor_shows(game, path):
    def move():
        play(game)
        connection.close()

    def progress(_words):
        if mover.ident is None:
            mover.start()
            mover.join()

    mover = threading.Thread(target=move)
    save(path, progress)

    assert Move.objects.count() == 1
    contents = list(file.read_contents(path))
    moves = next(n for n, item in enumerate(contents) if getattr(item, "model", "") == "games.move")
    assert isinstance(contents[moves + 1], file.Table)


def test_a_failed_backup_leaves_the_older_one(ada, path):
    def disk_full(_words):
        raise OSError

    path.write_text("older")
    with pytest.raises(OSError):
        save(path, disk_full)
    assert [(left.name, left.read_text()) for left in path.parent.iterdir()] == [(path.name, "older")]


def flip(path):
    content = bytearray(path.read_bytes())
    content[-6] ^= 1
    path.write_bytes(content)


def orphan(lines):
    seats = next(n for n, item in enumerate(lines) if isinstance(item, dict) and item.get("model") == "games.seat")
    lines[seats + 1][lines[seats]["columns"].index("game_id")] = 10**9


def test_a_bad_file_or_a_database_in_use_is_refused_and_nothing_changes(game, path):
    run("backup", path)
    whole, before = path.read_bytes(), everything()
    with pytest.raises(CommandError, match="already holds data"):
        run("restore", path)
    assert everything() == before

    empty()
    before = everything()
    for spoil, words in [
        (path.unlink, "Cannot read"),
        (lambda: path.write_text("hello"), "not a backup"),
        (lambda: path.write_bytes(whole[:-3]), "cut short"),
        (lambda: flip(path), "damaged"),
        (lambda: rewrite(path, list.pop), "cut short"),
        (lambda: rewrite(path, lambda lines: lines[0].update(version=2)), "newer release"),
        (lambda: rewrite(path, lambda lines: lines[0]["migrations"].append(["games", "9999_x"])), "newer release"),
        (lambda: rewrite(path, orphan), "does not fit"),
    ]:
        path.write_bytes(whole)
        spoil()
        with pytest.raises(CommandError, match=words):
            run("restore", path)
        assert everything() == before
    assert not (path.parent / "secret_key").exists()


def test_a_backup_of_the_first_format_and_older_tables_restores():
    run("restore", OLD)

    game = Game.objects.get()
    assert (game.turn, [seat.name for seat in game.ordered_seats]) == (4, ["Ada", "Ben"])
    assert holder_of("zatre_of-the-sample-backup").username == "Ada"
    assert play(game).turn == 5
