"""The pages, exports and API of a tournament whose games all start together."""

import icalendar
import pytest
from django.utils import timezone

from games import actions as game_actions
from games.notices import calendar
from games.players.tokens import issue_token
from tests.tournaments.running import advanced, field_of, running_games, started
from tournaments.clubs.actions import found_club
from tournaments.files import trf
from tournaments.models import Tournament


@pytest.fixture
def players(db):
    return field_of(4)


def one_result(organiser, players, **plan):
    """In the last round."""
    tournament = started(organiser, players, system="round_robin", all_at_once=True, **plan)
    game = max(running_games(tournament), key=lambda game: game.pk)
    game_actions.resign(game.pk, game.people[1])
    return advanced(tournament), game


def test_the_overview_has_all_own_games_and_what_is_open(client, ada, players):
    tournament, game = one_result(ada, players)
    client.force_login(game.people[0])
    page = client.get(tournament.get_absolute_url())
    assert len(page.context["own"].games) == 3
    leader = page.context["rows"][0]
    assert (leader.points, leader.open_games) == ("1", 2)
    assert sorted(row.open_games for row in page.context["rows"]) == [2, 2, 3, 3]
    assert ("Games open" in page.text, "Round 3 of 3" in page.text, page.text.count("Last day")) == (True, False, 1)


def test_in_duplicate_a_result_stays_open_until_its_round_has_ended(client, ada, players):
    tournament, _game = one_result(ada, players, is_duplicate=True)
    rows = client.get(tournament.get_absolute_url()).context["rows"]
    assert {(row.points, row.open_games) for row in rows} == {("0", 3)}
    assert not any(
        each.points for each in trf.read_trf(client.get(f"/tournaments/{tournament.pk}/report.trf").content).entrants
    )


def test_the_exports_hold_the_results_so_far(client, ada, players):
    tournament, _game = one_result(ada, players)
    report = client.get(f"/tournaments/{tournament.pk}/report.trf").text
    assert [line[80:84].strip() for line in report.splitlines() if line.startswith("001")].count("1.0") == 1
    assert client.get(f"/tournaments/{tournament.pk}/standings.csv").text.count("playing") == 10
    events = icalendar.Calendar.from_ical(calendar.feed(players[0], timezone.now())).walk("VEVENT")
    own = [str(event["summary"]) for event in events if tournament.name in event["summary"]]
    assert own == ["Spring Open: all games start", "Spring Open: last day"]


@pytest.mark.parametrize(("venue", "is_at_once"), [("post", True), ("table", False)])
def test_the_form_opens_one_by_post(client, ada, venue, is_at_once):
    client.force_login(ada)
    form = client.get(path := f"/clubs/{found_club(ada, 'Club').slug}/tournaments/new/").context["form"]
    sent = {field.name: field.value() for field in form if field.value()}
    sent |= {"name": "Summer", "rules": "card", "table_size": 2, "system": "round_robin", "all_at_once": "on"}
    client.post(path, sent | {"venue": venue})
    assert Tournament.objects.get().all_at_once == is_at_once


@pytest.mark.slow
def test_over_the_api_it_needs_no_rounds_and_shows_them_all(client, ada, players):
    def call(path, player, body=None):
        headers = {"Authorization": f"Bearer {issue_token(player, 'test')}"}
        return client.post(f"/api/v1{path}", body or {}, content_type="application/json", headers=headers)

    plan = {"club": found_club(ada, "Club").slug, "name": "Summer", "rules": "card", "system": "round_robin"}
    assert "rounds" in call("/tournaments", ada, plan).json()["message"]
    pk = call("/tournaments", ada, plan | {"all_at_once": True}).json()["id"]
    for player in players:
        call(f"/tournaments/{pk}/entries", player)
    call(f"/tournaments/{pk}/start", ada)
    advanced(Tournament(pk=pk))
    state = call(f"/tournaments/{pk}/entries", players[0]).json()
    assert (state["round"], [len(each["tables"]) for each in state["rounds"]]) == (3, [2, 2, 2])
    assert {line["open"] for line in state["standings"]} == {3}
