from dataclasses import replace

import pytest

from games.lib.errors import Conflict, Forbidden, NotFound, Refused, TooOften
from games.players.tokens import issue_token
from tournaments.clubs import actions


@pytest.mark.parametrize(
    ("name", "slugs"),
    [
        ("Åse & Søn", ["ase-son", "ase-son-2"]),
        ("日本", ["club", "club-2"]),
        ("New", ["new-2", "new-3"]),
        ("ß" * 80, ["s" * 50, "s" * 50 + "-2"]),
    ],
)
def test_any_name_gives_a_page_of_its_own(client, ada, name, slugs):
    clubs = [actions.found_club(ada, name) for _ in slugs]
    assert [club.slug for club in clubs] == slugs
    assert all(client.get(club.get_absolute_url()).context["club"] == club for club in clubs)


@pytest.mark.parametrize("name", ["", " \n\x00", "x" * 81])
def test_a_club_needs_a_name(ada, name):
    with pytest.raises(Refused, match="1 to 80"):
        actions.found_club(ada, name)


def test_founding_is_limited(ada, club, monkeypatch):
    monkeypatch.setattr(actions, "FOUNDINGS", replace(actions.FOUNDINGS, most=1))
    with pytest.raises(TooOften):
        actions.found_club(ada, "Another")


def test_the_api_founds_an_open_club(client, ada):
    headers = {"Authorization": f"Bearer {issue_token(ada, 'test')}"}
    response = client.post("/api/v1/clubs", {"name": "Köln"}, "application/json", headers=headers)
    assert (response.status_code, response.json()) == (201, {"slug": "koln"})
    club = actions.find_club("koln")
    assert club.is_open and club.is_run_by(ada)


def test_only_an_open_club_takes_anyone(club, ada, ben, cleo, joined):
    with pytest.raises(Forbidden):
        actions.join(club, ben)
    actions.change_club(club, ada, "Bergen Zatre", is_open=True)
    for player in (ada, ben, ben):
        actions.join(club, player)
    actions.join(club, cleo, quietly=True)
    assert [club.role_of(player) for player in (ada, ben, cleo)] == ["organiser", "member", "member"]
    assert joined == ["Ben"]
    assert actions.find_club("oslo-zatre").name == "Bergen Zatre"


def test_the_last_organiser_stays(ada, ben):
    club = actions.found_club(ada, "Open")
    actions.join(club, ben)
    adas, bens = (club.memberships.get(player=player).pk for player in (ada, ben))
    for act in (
        lambda: actions.leave(club, ada),
        lambda: actions.remove(club, ada, adas),
        lambda: actions.set_organiser(club, ada, adas, False),
    ):
        with pytest.raises(Conflict, match="needs an organiser"):
            act()
    actions.set_organiser(club, ada, bens, True)
    actions.leave(club, ada)
    assert list(club.players("member", "organiser")) == [ben]


def test_an_organiser_has_no_say_in_another_club(club, ben):
    with pytest.raises(NotFound):
        actions.remove(actions.found_club(ben, "Other"), ben, club.memberships.get().pk)
