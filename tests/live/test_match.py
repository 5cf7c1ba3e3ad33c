"""A duplicate match of four boards on the real stack. One pair is played out, and at the other two players resign."""

from tests.live.test_tournament import site, state_when  # noqa: F401
from tests.live.waiting import eventually

HOME, AWAY = ["H1", "H2", "H3", "H4"], ["A1", "A2", "A3", "A4"]


def play_out(site, table, choice):  # noqa: F811
    """Returns the totals, and each hand as it was dealt."""
    path = f"/games/{table['game']}"
    state = site.api(table["players"][0], "GET", path)
    hands = {name: site.api(name, "GET", path)["hand"] for name in table["players"]}
    while state["status"] == "playing":
        legal = site.api(state["to_move"], "GET", f"{path}/legal-moves")["moves"]
        state = site.api(state["to_move"], "POST", f"{path}/moves", {"turn": state["turn"], "move": legal[choice]})
    return dict(zip(state["players"], state["totals"], strict=True)), hands


def test_a_duplicate_match_of_four_boards(site, post):  # noqa: F811
    site.add_players("Org", "Rival", *HOME, *AWAY)
    home, away = (site.api(name, "POST", "/clubs", {"name": f"Club {name}"})["slug"] for name in ("Org", "Rival"))
    for organiser, club, names in (("Org", home, HOME), ("Rival", away, AWAY)):
        # The API's way into a club.
        cup = site.api(organiser, "POST", "/tournaments", {"club": club, "name": "Cup", "rules": "card", "rounds": 1})
        for name in names:
            site.api(name, "POST", f"/tournaments/{cup['id']}/entries")
    terms = {"home": home, "away": away, "rules": "card", "boards": 4, "length": "short", "duplicate": True}
    path = f"/matches/{site.api('Org', 'POST', '/matches', terms)['id']}"
    site.api("Org", "POST", f"{path}/line-up", {"club": home, "players": HOME})
    (asked,) = eventually(lambda: [m for m in post.matching("rival@example.org") if "lineup:" in m.text], "a challenge")
    site.reply(asked, "Aufstellung: A1, A2, A3 und A4")

    tables = state_when(site, path, status="playing")["tables"]

    assert [table["players"] for table in tables] == [["H1", "A1"], ["A2", "H2"], ["H3", "A3"], ["A4", "H4"]]
    first, dealt = play_out(site, tables[0], 0)
    assert site.request("GET", f"/api/v1/games/{tables[0]['game']}", name="H2")[0] == 404
    second, dealt_again = play_out(site, tables[1], -1)
    assert (dealt["H1"], dealt["A1"]) == (dealt_again["A2"], dealt_again["H2"])
    margin = first["H1"] - first["A1"] + second["H2"] - second["A2"]
    point = 1 if margin > 0 else 0.5 if margin == 0 else 0
    state_when(site, path, status="playing", score={home: point, away: 1 - point})
    for name, table in zip(AWAY[2:], tables[2:], strict=True):
        site.api(name, "POST", f"/games/{table['game']}/resign")

    assert state_when(site, path, status="finished")["score"] == {home: point + 1, away: 1 - point}
    deals = [site.api("Rival", "GET", f"/games/{table['game']}/record")["deals"] for table in tables]
    assert deals[0] == deals[1] != deals[2] == deals[3]
    eventually(lambda: sum("Boards 3 and 4: 1 : 0" in mail.text for mail in post.mails) == 10, "the result")
    assert b"rests on trust" in site.request("GET", f"{path}/")[1]
    assert "Traceback" not in site.log
