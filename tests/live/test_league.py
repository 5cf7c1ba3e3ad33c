"""A league of 11 through two seasons on the real stack. After the start its organiser does nothing."""

from concurrent.futures import ThreadPoolExecutor

from tests.live.waiting import eventually

PLAYERS = [f"P{number}" for number in range(1, 12)]
JOINERS = ["P12", "P13", "P14"]


def strength(name):
    """Against the order of joining, so that the first divisions are upside down."""
    return int(name[1:])


def season_when_begun(site, path, number):
    """Its divisions, once all their games have started."""

    def look():
        league = site.api("P1", "GET", path)
        divisions = league["divisions"] if league["season"] == number else []
        states = [site.api("P1", "GET", f"/tournaments/{pk}") for pk in divisions]
        return states if all(state["rounds"] for state in states) else None

    return eventually(look, f"season {number}", seconds=120)


def names_in(division):
    return sorted((row["name"] for row in division["standings"]), key=strength, reverse=True)


def play(site, divisions):
    tables = [table for division in divisions for round_ in division["rounds"] for table in round_["tables"]]
    assert len(tables) == sum(len(names) * (len(names) - 1) // 2 for names in map(names_in, divisions))

    def give_up(table):
        site.api(min(table["players"], key=strength), "POST", f"/games/{table['game']}/resign")

    with ThreadPoolExecutor(3) as pool:
        list(pool.map(give_up, tables))


def reply(site, path, mail, name, word):
    site.reply(mail, word)
    eventually(lambda: (name in site.api("P1", "GET", path)["players"]) == (word == "enter"), f"the reply “{word}”")


def test_two_seasons_with_joiners_and_leavers(new_site, post, postgres, redis):
    site = new_site(post, DATABASE_URL=postgres.url, REDIS_URL=redis.url)
    site.start()
    site.add_players("Org", *PLAYERS, *JOINERS)
    terms = {"name": "League", "rules": "card", "length": "short", "division_size": 4, "promoted": 1, "break_days": 0}
    club = site.api("Org", "POST", "/clubs", {"name": "Zatre Friends"})["slug"]
    path = f"/leagues/{site.api('Org', 'POST', '/leagues', {'club': club, **terms})['id']}"
    for name in PLAYERS:
        site.api(name, "POST", f"{path}/entries")
    site.api("Org", "POST", f"{path}/start")

    first = season_when_begun(site, path, 1)
    opening = post.wait_for("p6@example.org", kind="round")
    reply(site, path, opening, "P6", "withdraw")
    site.api("P12", "POST", f"{path}/entries")
    play(site, first)

    second = season_when_begun(site, path, 2)
    reply(site, path, opening, "P6", "enter")
    site.api("P2", "DELETE", f"{path}/entries")
    for name in JOINERS[1:]:
        site.api(name, "POST", f"{path}/entries")
    play(site, second)

    third = season_when_begun(site, path, 3)

    seasons = [[names_in(division) for division in season] for season in (first, second, third)]
    sizes = [[len(names) for names in season] for season in seasons]
    assert sizes == [[4, 4, 3]] * 2 + [[4, 3, 3, 3]]
    levels = [{name: level for level, names in enumerate(season, 1) for name in names} for season in seasons]
    assert set(levels[1]) == {*PLAYERS, "P12"} - {"P6"}
    assert set(levels[2]) == {*PLAYERS, *JOINERS} - {"P2"}
    assert (levels[1]["P12"], seasons[2][-1]) == (3, ["P14", "P13", "P6"])
    for season, following in zip(seasons, levels[1:], strict=False):
        assert all(following[names[0]] == level - 1 for level, names in enumerate(season[1:], 2))
        assert all(following.get(names[-1], 9) > level for level, names in enumerate(season[:-1], 1))
    champions = {str(number): [season[0][0]] for number, season in enumerate(seasons[:2], 1)}
    assert site.api("P1", "GET", path)["champions"] == champions == {"1": ["P4"], "2": ["P8"]}
    eventually(lambda: any("You go up" in mail.text for mail in post.matching("p11@example.org")), "P11's good news")
    assert "Traceback" not in site.log
