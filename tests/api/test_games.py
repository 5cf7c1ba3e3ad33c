from datetime import datetime

import pytest

from games.engine.record import read_record
from games.engine.replay import deal_matches_seed, replay
from games.players.tokens import issue_token
from tests.playing import play_out, start_game


def problem(response):
    assert response.json()["message"]
    return response.status_code, response.json()["code"]


def test_challenge_accept_and_move(call, ada, ben):
    made = call(ada, "POST", "/games", {"rules": "card", "opponents": ["Ben"]})
    assert made.status_code == 201
    assert made.json().items() >= {"status": "waiting", "players": ["Ada", "Ben"], "hand": None, "cells": {}}.items()
    path = f"/games/{made.json()['id']}"

    started = call(ben, "POST", f"{path}/accept").json()
    assert (started["status"], started["to_move"], started["turn"], len(started["hand"])) == ("playing", "Ada", 1, 3)
    assert datetime.fromisoformat(started["deadline"]).tzinfo
    assert problem(call(ben, "GET", f"{path}/legal-moves")) == (403, "not_your_turn")

    move = {"turn": 1, "move": call(ada, "GET", f"{path}/legal-moves").json()["moves"][0]}
    assert problem(call(ben, "POST", f"{path}/moves", move)) == (403, "not_your_turn")
    assert problem(call(ada, "POST", f"{path}/moves", {"turn": 1, "move": "M50=1"})) == (422, "wrong_count")
    cells = call(ada, "POST", f"{path}/moves", move).json()["cells"]
    assert {f"{cell}={number}" for cell, number in cells.items()} == set(move["move"].split())
    assert problem(call(ada, "POST", f"{path}/moves", move)) == (409, "stale_turn")


def test_the_record_comes_at_the_end_and_proves_the_deal(call, game, cleo):
    assert call(cleo, "GET", f"/games/{game.pk}").json()["hand"] is None
    assert problem(call(cleo, "GET", f"/games/{game.pk}/record")) == (403, "not_revealed")
    play_out(game)

    record = read_record(call(cleo, "GET", f"/games/{game.pk}/record").content)

    state = call(cleo, "GET", f"/games/{game.pk}").json()
    assert (replay(record).position.totals, record.seed_hash) == (state["totals"], state["seed_hash"])
    assert deal_matches_seed(record)


def test_a_private_game_is_not_found_like_one_that_does_not_exist(call, ada, ben, cleo):
    for game_id in (start_game(ada, ben, is_public=False).pk, 999_999, 10**30):
        assert problem(call(cleo, "GET", f"/games/{game_id}")) == (404, "not_found")


@pytest.mark.parametrize(
    ("method", "path", "body", "expected"),
    [
        ("POST", "/games", "{", (400, "bad_request")),
        ("POST", "/games", {"opponents": "Ben"}, (422, "invalid")),
        ("POST", "/games", {"rules": "card", "opponents": ["Nobody"]}, (422, "unknown_player")),
        ("GET", "/no/such/route", None, (404, "not_found")),
        ("DELETE", "/games/1/moves", None, (405, "method_not_allowed")),
    ],
)
def test_every_error_has_a_code_and_a_message(call, ada, method, path, body, expected):
    assert problem(call(ada, method, path, body)) == expected


@pytest.mark.parametrize("headers", [{}, {"Authorization": "Bearer wrong"}])
def test_a_token_is_needed(client, game, headers):
    assert problem(client.get(f"/api/v1/games/{game.pk}", headers=headers)) == (401, "unauthorized")


def test_the_openapi_page_loads_nothing_from_elsewhere(client, db):
    assert "/api/v1/games/{game_id}/moves" in client.get("/api/v1/openapi.json").json()["paths"]
    assert b"https://" not in client.get("/api/v1/docs").content


def test_a_board_game_has_tiles_and_a_bag(call, ada, ben, game):
    path = f"/games/{start_game(ada, ben, rules='board').pk}"
    state = call(ada, "GET", path).json()
    assert (state["bag"], len(state["hand"])) == (118, 3)
    assert set(state["hand"]) <= set("123456")
    assert call(ben, "GET", path).json()["hand"] == []

    move = call(ada, "GET", f"{path}/legal-moves").json()["moves"][0]
    state = call(ada, "POST", f"{path}/moves", {"turn": 1, "move": move}).json()
    assert (state["bag"] <= 116, len(state["cells"])) == (True, 3)
    assert call(ada, "GET", f"/games/{game.pk}").json()["bag"] is None


def test_the_openapi_file_names_what_unreadable_json_gets(client, ada):
    paths = client.get("/api/v1/openapi.json").json()["paths"]
    with_body = [route for methods in paths.values() for route in methods.values() if "requestBody" in route]
    headers = {"Authorization": f"Bearer {issue_token(ada, 'test')}"}

    assert client.post("/api/v1/games", "{", "application/json", headers=headers).status_code == 400
    assert {"400" in route["responses"] for route in with_body} == {True}
