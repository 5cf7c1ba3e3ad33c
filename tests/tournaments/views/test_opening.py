from datetime import UTC, datetime

import pytest

from tests.tournaments.views.reading import text
from tournaments.clubs.actions import found_club
from tournaments.models import Tournament

PLAN = {"name": "Cup", "rules": "card", "table_size": 2, "rounds": 3, "most_byes": 1, "system": "swiss"}
PLAN["super_bonus"] = "twelves"


@pytest.fixture
def url(client, ada, time_machine):
    time_machine.move_to("2027-03-01T12:00Z", tick=False)
    ada.time_zone = "Europe/Oslo"
    ada.save()
    client.force_login(ada)
    return f"/clubs/{found_club(ada, 'Friends').slug}/tournaments/new/"


def test_only_organisers_open_one(client, url, ben):
    assert client.get(url).status_code == 200
    client.force_login(ben)
    assert [client.get(url).status_code, client.post(url, PLAN).status_code] == [403, 403]


def test_a_preview_needs_no_name_and_opens_nothing(client, url):
    choices = {"name": "", "preview": "", "days_per_round": 12, "starts_at": "2027-03-10T18:00"}
    page = text(client.post(url, PLAN | choices))

    assert "Each player has 5 days for a game" in page
    assert "1 10 Mar 2027 22 Mar 2027 23:59" in page
    assert not Tournament.objects.exists()


@pytest.mark.parametrize(
    ("choices", "outlook"),
    [
        ({"rounds": 5}, "about 65 days. Latest end: 15 Aug 2027."),
        ({"rounds": 5, "has_fixed_dates": "on"}, "about 141 days. Latest end: 15 Aug 2027."),
        ({"rounds": 1, "length": "full"}, "about 25 days. Latest end: 10 May 2027."),
    ],
)
def test_the_likely_length_stands_beside_the_latest_end(client, url, choices, outlook):
    page = text(client.post(url, PLAN | {"preview": "", "length": "short"} | choices))

    assert f"Likely length: {outlook}" in page
    assert "can lose on time" not in page


@pytest.mark.parametrize(("days", "is_warned"), [(28, True), (29, False)])
def test_less_than_a_day_a_move_gets_a_warning(client, url, days, is_warned):
    page = text(client.post(url, PLAN | {"preview": "", "length": "short", "days_per_round": days}))

    assert ("only 23 hours 20 minutes a move" in page) == ("Give 32 days" in page) == is_warned


def test_dates_are_in_the_organisers_zone_and_tiebreaks_in_their_order(client, url):
    client.post(url, PLAN | {"starts_at": "2027-03-10T18:00", "tiebreak_1": "WIN", "tiebreak_3": "BH", "most_byes": 0})

    tournament = Tournament.objects.get()
    assert (tournament.tiebreaks, tournament.most_byes) == (["WIN", "BH"], 0)
    assert tournament.rounds.first().starts_by == datetime(2027, 3, 10, 17, tzinfo=UTC)


@pytest.mark.parametrize(
    ("choice", "cause"),
    [
        ({"system": "round_robin", "table_size": 3}, "tables of two"),
        ({"starts_at": "0001-01-01T00:00"}, "within the coming year"),
        ({"most_entries": 1}, "greater than or equal to 2"),
    ],
)
def test_a_refusal_names_its_cause_and_keeps_the_input(client, url, choice, cause):
    response = client.post(url, PLAN | choice)

    assert response.status_code == 422
    assert cause in text(response)
    assert 'value="Cup"' in response.text
