import json

import pytest
from django.db import connection

from games import actions
from games.outbox.models import Mail
from games.privacy import export
from tests.playing import fresh, play, start_game


def exported(client, player):
    client.force_login(player)
    response = client.get("/settings/export/")
    assert response["Content-Disposition"].startswith("attachment")
    return b"".join(response.streaming_content).decode()


@pytest.mark.slow
def test_it_has_what_is_theirs_and_no_secret(client, zoe, life):
    text = exported(client, zoe)
    data = json.loads(text)
    assert data["account"]["display_name"] == "Z. Quillfeather"
    assert [row["email"] for row in data["addresses"]] == ["quillfeather@example.org", "quillfeather@work.example"]
    assert [row["text"] for row in data["chat"] + data["notes"]] == ["Quillfeather greets you", "Quillfeather's plan"]
    assert {row["club_name"] for row in data["clubs"]} == {"Zatre Friends", "Others"}
    assert all(data[section] for section in ("ratings", "imports", "entries", "mail_received", "organiser_log"))
    tokens = Mail.objects.values_list("token", flat=True)
    secrets = [zoe.password, zoe.calendar_key, life["token"], zoe.api_tokens.get().digest, *tokens]
    assert [each for each in [*secrets, "Ada's own", "ada@example.org", life["running"].seed] if each in text] == []

    games = {game["id"]: game for game in data["games"]}
    finished, running = games[life["finished"].pk], games[life["running"].pk]
    assert [move["move"] for move in finished["moves"]] == finished["record"]["moves"]
    assert running["record"] is None
    assert running["hand"] == json.loads(json.dumps(fresh(life["running"]).position.hands[1]))


def test_whoever_left_a_sealed_game_gets_no_later_move(client, ada, ben, cleo):
    game = play(start_game(ada, ben, cleo), 2)
    game.is_sealed = True
    game.save()
    actions.resign(game.pk, ada)
    play(game, 3)
    (seen,) = json.loads(exported(client, ada))["games"]
    assert (len(seen["moves"]), seen["hand"], seen["record"]) == (2, None, None)


def test_a_visitor_is_sent_to_log_in(client, db):
    assert client.get("/settings/export/").status_code == client.post("/settings/delete/").status_code == 302


def test_it_holds_no_cursor_between_chunks(transactional_db, ada, ben, monkeypatch):
    """Downloads share one database connection, which is closed when any of them ends."""
    monkeypatch.setattr(export, "BATCH_SIZE", 1)
    game_ids = [start_game(ada, ben).pk for _ in range(3)]
    chunks = []

    for chunk in export.export(ada, ada.date_joined):
        chunks.append(chunk)
        if b"seed_hash" in chunk:
            connection.close()

    assert [game["id"] for game in json.loads(b"".join(chunks))["games"]] == game_ids
