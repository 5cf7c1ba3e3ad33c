import json
from io import StringIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command

from games.history.archive import imports
from games.history.archive.models import ImportedGame
from games.lib.limits.rates import HOUR, Rate
from games.models import Game
from games.outbox.models import Mail
from tests.engine.test_undealt import OPENING, VECTORS, noted
from tests.history.archive.finding import download, found


@pytest.fixture(autouse=True)
def logged_in(client, ada):
    client.force_login(ada)


def paste(client, moves=OPENING, **fields):
    form = {"players": "Ada, Kim <b>Lee", "rules": "card", "date": "2024-05-01", "moves": moves}
    return client.post("/archive/import/", form | fields)


def upload(client, saved):
    return client.post("/archive/import/", {"file": SimpleUploadedFile("game.json", saved)})


@pytest.mark.parametrize("name", ["card-2p-0", "board-blocked"])
def test_a_pasted_game_can_be_found_watched_downloaded_and_uploaded_again(client, name, tmp_path):
    record, lines = noted(name)
    players = ", ".join(["Ada", "Kim <b>Lee", *record.players[2:]])
    text = "Club night\n\n" + "\r\n".join(f"{number}. {line.swapcase()}" for number, line in enumerate(lines, 1))
    path = paste(client, text, rules=record.rules.name, players=players, **record.rules.options()).url
    game = ImportedGame.objects.get()
    assert game.totals == json.loads((VECTORS / f"{name}.expected.json").read_text())["totals"]
    assert found(client, "source=imported&player=kim+<b>lee&opponent=ADA&until=2024-05-01") == [game.pk]
    for page in (path, f"{path}moves/0/", f"{path}moves/3/", "/archive/?source=my_imports"):
        shown = client.get(page).text
        assert "Imported by Ada" in shown
        assert "<b>Lee" not in shown
        assert "Hands" not in shown
    file, out = tmp_path / "imports.jsonl", StringIO()
    file.write_bytes(download(client, "source=imported"))
    call_command("replay", str(file), "--json", stdout=out)
    assert json.loads(out.getvalue())["totals"] == game.totals
    assert upload(client, client.get(f"{path}record.json").content).url == path


def test_an_import_belongs_to_no_account_and_starts_nothing(client):
    mails = Mail.objects.count()
    assert "Hands" in client.get(upload(client, (VECTORS / "card-2p-0.json").read_bytes()).url).text
    assert "Unfinished" in client.get(paste(client).url).text
    assert (found(client, "player=Ada"), Game.objects.count(), Mail.objects.count()) == ([], 0, mails)


@pytest.mark.parametrize(
    ("fields", "sentence"),
    [
        ({"moves": f"Title\n{OPENING}\npass\n6/6 O50 right"}, "Move 3, on line 4: The line from M50 to P50"),
        ({"players": "Ada Ben"}, "you name 1"),
        ({"players": "Ada, ada"}, "the same name"),
        ({"players": f"Ada, {'x' * 81}"}, "1 to 80 characters"),
        ({"date": "2900-01-01"}, "and today"),
    ],
)
def test_a_bad_game_gets_the_reason_and_the_form_keeps_it(client, fields, sentence):
    response = paste(client, **fields)
    assert (response.status_code, ImportedGame.objects.count()) == (422, 0)
    assert all(text in response.text for text in (sentence, *fields.values()))


def test_a_refused_file_comes_back_as_text(client):
    saved = (VECTORS / "card-illegal-centre.json").read_bytes()
    page = upload(client, saved).text
    assert "Move 1: The opening must cover M50" in page
    assert json.loads(saved)["moves"][0] in page


@pytest.mark.parametrize(
    ("change", "sentence"),
    [({"seed": "other"}, "does not follow"), ({"date": "1.2.2024"}, "is not a day"), ({"x": "y" * 10**6}, "1 MB")],
)
def test_a_record_is_checked_beyond_its_moves(client, change, sentence):
    response = upload(client, json.dumps(json.loads((VECTORS / "card-2p-0.json").read_text()) | change).encode())
    assert sentence in str(response.context["upload"].non_field_errors())


def test_only_the_uploader_deletes(client, ada, ben):
    path = paste(client).url
    client.force_login(ben)
    assert (client.post(f"{path}delete/").status_code, found(client, "source=my_imports")) == (403, [])
    client.force_login(ada)
    client.post(f"{path}delete/")
    assert (client.get(path).status_code, found(client, "source=imported")) == (404, [])


def test_importing_needs_an_account_and_has_limits(client, monkeypatch, settings):
    settings.RATE_LIMITS = True
    monkeypatch.setattr(imports, "TRIES", Rate("import", 2, HOUR))
    monkeypatch.setattr(imports, "MOST_IMPORTS", 1)
    assert [paste(client, date=f"2024-05-0{day}").status_code for day in (1, 2, 3)] == [302, 422, 429]
    client.logout()
    assert "login" in paste(client).url
