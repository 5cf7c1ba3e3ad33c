import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.players.tokens import issue_token
from games.privacy.deletion import delete_account
from tests.tournaments.leagues.running import (
    advanced,
    divisions,
    opened,
    play_out,
    running_games,
    started,
    tournament_of,
)
from tests.tournaments.running import field_of
from tournaments.clubs.actions import found_club, join
from tournaments.leagues import organising, roll
from tournaments.leagues.models import League


@pytest.fixture
def api(client):
    def ask(player, method, path, body=None):
        headers = {"Authorization": f"Bearer {issue_token(player, 'test')}"}
        return getattr(client, method)(f"/api/v1{path}", body, content_type="application/json", headers=headers)

    return ask


@pytest.mark.slow
def test_through_the_api(api, ada, ben, cleo):
    club = found_club(ada, "Zatre Friends")
    join(club, cleo)
    made = api(ada, "post", "/leagues", {"club": club.slug, "name": "League", "rules": "card"})
    league, path = League.objects.get(), f"/leagues/{made.json()['id']}"
    assert (made.status_code, made.json()["season"], made.json()["divisions"]) == (201, 0, [])
    assert (league.division_size, league.promoted, league.break_days, league.options["length"]) == (8, 2, 7, "full")

    for player in (ada, ben):
        api(player, "post", f"{path}/entries")
    api(ada, "post", f"{path}/entries", {"player": "Cleo"})
    assert api(ada, "delete", f"{path}/entries").json()["players"] == ["Ben", "Cleo"]
    assert api(ben, "post", f"{path}/start").status_code == 403
    state = api(ada, "post", f"{path}/start").json()

    assert (state["season"], state["divisions"]) == (1, [tournament_of(advanced(league)).pk])
    assert api(ada, "post", f"/tournaments/{state['divisions'][0]}/entries").status_code == 409
    play_out(league)
    assert api(ben, "get", path).json()["champions"] == {"1": ["Ben"]}


@pytest.mark.parametrize(
    ("terms", "cause"),
    [
        ({"division_size": 1}, "size of a division"),
        ({"division_size": 21}, "size of a division"),
        ({"promoted": 5}, "from 1 to 4, not 5"),
        ({"break_days": -1}, "days between seasons"),
        ({"name": " "}, "length of the name"),
        ({"length": "tiny"}, "tiny"),
    ],
)
def test_bad_terms_are_refused_by_name(api, ada, terms, cause):
    body = {"club": found_club(ada, "Club").slug, "name": "League", "rules": "card"} | terms
    refusal = api(ada, "post", "/leagues", body)
    assert (refusal.status_code, cause in refusal.json()["message"], League.objects.count()) == (422, True, 0)


def test_a_long_name_leaves_room_for_the_divisions_numbers(ada):
    assert tournament_of(started(ada, field_of(2), name="x" * 80)).name == "x" * 58 + ", season 1, division 1"


@pytest.mark.slow
def test_from_the_form_to_the_start(client, ada, ben):
    club = found_club(ada, "Zatre Friends")
    join(club, ben)
    client.force_login(ada)
    new = f"/clubs/{club.slug}/leagues/new/"
    assert new in client.get(club.get_absolute_url()).text
    form = {field.name: field.initial for field in client.get(new).context["form"]} | {"name": "Our League"}
    assert "Our League" in client.post(new, form | {"promoted": 5}).text

    page = client.post(new, form).url
    client.post(f"{page}enter/")
    client.post(f"{page}organise/", {"act": "enter", "names": ["Ben"]})
    client.post(f"{page}organise/", {"act": "start"})

    league = League.objects.get()
    assert (league.options["length"], divisions(league)) == ("short", ["Ada Ben"])
    assert "past its start" in client.post(f"{page}organise/", {"act": "start"}).text
    for act in (
        {"act": "move", "name": "Ben", "level": 1},
        {"act": "pause", "days": 2},
        {"act": "resume"},
        {"act": "announce", "message": "Hello"},
        {"act": "remove", "name": "Ben"},
        {"act": "end", "is_sure": "on"},
    ):
        assert client.post(f"{page}organise/", act | {"reason": "Because"}).status_code == 302, act
    assert client.get(f"{page}log/").text.count("Because") == 5


@pytest.mark.slow
def test_the_page_has_seasons_tables_and_champions_and_is_linked(client, ada):
    league = advanced(play_out(started(ada, field_of(4))), days=7)
    path = league.get_absolute_url()

    first = client.get(f"{path}seasons/1/").context
    lines = [
        [(line.entry.player.username, line.points, line.next_level) for line in each] for _, each in first["divisions"]
    ]

    assert lines == [[("P1", "1", 1), ("P2", "0", 2)], [("P3", "1", 1), ("P4", "0", 2)]]
    assert [(number, [each.player.username for each in won]) for number, won in first["seasons"]] == [
        (2, []),
        (1, ["P1"]),
    ]
    assert tournament_of(league, 2).get_absolute_url() in client.get(path).text
    assert client.get(f"{path}seasons/3/").status_code == 404
    assert client.get(f"{path}standings.csv").text.splitlines()[1:3] == ["1,1,1,P1,P1,1", "1,1,2,P2,P2,0"]
    assert path in client.get(tournament_of(league).get_absolute_url()).text
    club_page = client.get(league.club.get_absolute_url()).text
    assert (path in club_page, "division 2" in club_page) == (True, False)


@pytest.mark.slow
def test_more_divisions_need_no_more_queries(client, ada):
    players, counts = field_of(8), []
    for size in (4, 8):
        league = started(ada, players[:size])
        with CaptureQueriesContext(connection) as queries:
            client.get(league.get_absolute_url())
        counts.append(len(queries))
    assert counts[0] == counts[1]


def test_a_members_only_clubs_league_is_not_there_for_others(client, api, ada, ben):
    league = opened(ada, club=found_club(ada, "Inside", members_only=True))
    client.force_login(ben)

    pages = [client.get(league.get_absolute_url()), client.post(f"{league.get_absolute_url()}enter/")]
    calls = [api(ben, "get", f"/leagues/{league.pk}"), api(ben, "post", f"/leagues/{league.pk}/entries")]

    assert {each.status_code for each in pages + calls} == {404}
    assert not roll.open_to(ben)
    assert list(roll.open_to(ada)) == [league]


def test_a_deleted_account_leaves_no_name(client, ada, ben):
    league = opened(ada, [ben])
    organising.move(league.pk, ada, "Ben", 1, "Ben asked for it")

    delete_account(ben)

    assert "Ben" not in client.get(f"{league.get_absolute_url()}log/").text
    assert not league.members.exists()


def test_staff_rename_a_league_with_its_divisions_and_close_it_down(client, ada, ben):
    league = started(ada, [ada, ben])

    organising.rename(league, "Polite")
    organising.close_down(league, "Spam")

    assert running_games(league)[0].occasion["name"] == "Polite, season 1, division 1"
    assert (play_out(league).name, league.status) == ("Polite", "finished")
