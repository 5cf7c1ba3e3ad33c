"""Nine players and five rounds on the real stack. Between rounds the organiser does nothing."""

from concurrent.futures import ThreadPoolExecutor
from datetime import datetime, timedelta

import pytest

from tests.live.waiting import eventually

PLAYERS = [f"P{number}" for number in range(1, 10)]


@pytest.fixture
def site(new_site, post, postgres, redis):
    running = new_site(post, DATABASE_URL=postgres.url, REDIS_URL=redis.url)
    running.start()
    yield running
    running.kill()


def begin(site, players, **plan):
    site.add_players("Org", *PLAYERS)
    club = site.api("Org", "POST", "/clubs", {"name": "Zatre Friends"})["slug"]
    made = site.api(
        "Org", "POST", "/tournaments", {"club": club, "name": "Open", "rules": "card", "length": "short", **plan}
    )
    path = f"/tournaments/{made['id']}"
    for name in players:
        site.api(name, "POST", f"{path}/entries")
    site.api("Org", "POST", f"{path}/start")
    return path


def state_when(site, path, **wanted):
    def look():
        state = site.api("Org", "GET", path)
        return state if state.items() >= wanted.items() else None

    return eventually(look, f"the tournament to reach {wanted}")


def move(site, table, moves):
    path = f"/games/{table['game']}"
    state = site.api("Org", "GET", path)
    while state["status"] == "playing" and state["turn"] <= moves:
        legal = site.api(state["to_move"], "GET", f"{path}/legal-moves")["moves"]
        state = site.api(state["to_move"], "POST", f"{path}/moves", {"turn": state["turn"], "move": legal[0]})
    return state


def give_up(site, table):
    for name in table["players"][1:]:
        site.api(name, "POST", f"/games/{table['game']}/resign")


def time_out(site, table):
    state = move(site, table, len(table["players"]))
    for name in table["players"][2:]:
        site.api(name, "POST", f"/games/{table['game']}/resign")
    at = datetime.fromisoformat(state["deadline"]) + timedelta(minutes=1)
    assert site.run("sweep", "--at", at.isoformat()).returncode == 0


def earned_in(site, final):
    earned = dict.fromkeys(PLAYERS, 0)
    for round_ in final["rounds"]:
        for name in round_["byes"]:
            earned[name] += 1
        for table in round_["tables"]:
            places = site.api("Org", "GET", f"/games/{table['game']}")["places"]
            for name, place in zip(table["players"], places, strict=True):
                beaten = sum(other > place for other in places) + (places.count(place) - 1) / 2
                earned[name] += beaten / (len(places) - 1)
    return earned


@pytest.mark.parametrize("table_size", [2, 4])
def test_five_rounds_with_things_going_wrong(site, post, table_size):
    path = begin(site, PLAYERS[:-1], rounds=5, table_size=table_size)
    for number in range(1, 6):
        first, *others = state_when(site, path, round=number)["rounds"][-1]["tables"]
        for table in others:
            give_up(site, table)
        if number == 1:
            site.api("P9", "POST", f"{path}/entries")
        if number == 2:
            site.api("P5", "DELETE", f"{path}/entries")
        if number == 4:
            places = list(range(len(others[0]["players"]), 0, -1))
            site.api("Org", "POST", f"{path}/corrections", {"game": others[0]["game"], "places": places, "reason": "x"})
        if number == 3:
            time_out(site, first)
        elif number == 5:
            move(site, first, 1000)
        else:
            give_up(site, first)

    final = state_when(site, path, status="finished")
    assert {row["name"]: row["points"] for row in final["standings"]} == pytest.approx(earned_in(site, final))
    seated = [sorted(sum((table["players"] for table in each["tables"]), each["byes"])) for each in final["rounds"]]
    assert seated == [sorted(set(PLAYERS) - away) for away in ({"P9"}, set(), {"P5"}, {"P5"}, {"P5"})]
    if table_size == 2:
        meetings = [frozenset(table["players"]) for round_ in final["rounds"] for table in round_["tables"]]
        assert len(set(meetings)) == len(meetings)
        assert site.request("GET", f"/api/v1{path}/trf", name="P1")[1].count(b"\n001") == len(PLAYERS)
    eventually(
        lambda: sum("Open is over" in mail.text for mail in post.matching(kind="finished")) == len(PLAYERS),
        "the finals",
    )
    assert len(post.matching("p1@example.org", kind="round")) == 5
    assert "Traceback" not in site.log


def test_games_that_end_at_the_same_instant_start_the_next_round_once(site, post):
    path = begin(site, PLAYERS[:8], rounds=3)
    for number in (1, 2):
        tables = state_when(site, path, round=number)["rounds"][-1]["tables"]
        with ThreadPoolExecutor(4) as pool:
            list(pool.map(lambda table: give_up(site, table), tables))

    rounds = state_when(site, path, round=3)["rounds"]

    assert [len(round_["tables"]) for round_ in rounds] == [4, 4, 4]
    assert [len(site.api(name, "GET", "/games")["games"]) for name in PLAYERS[:8]] == [1] * 8
    assert "Traceback" not in site.log
