from datetime import timedelta

import pytest
from django.utils.html import escape

from games.models import Game

TERMS = {"hours_per_move": 48, "bank_hours": 0, "super_bonus": "twelves", "is_public": "on"}


@pytest.fixture(autouse=True)
def as_ada(client, ada, ben):
    client.force_login(ada)


def test_a_stranger_logs_in_first(client):
    client.logout()
    assert client.get("/games/new/").url == "/accounts/login/?next=/games/new/"


def test_a_link_fills_in_the_opponents(client):
    form = client.get("/games/new/?opponent=Ben&opponent=bot-easy").context["form"]
    assert (form["opponents"].value(), form["bots"].value()) == ("Ben", ["bot-easy"])


def test_every_choice_reaches_the_game(client):
    choices = {"hours_per_move": 12, "bank_hours": 72, "super_bonus": "twelves_or_run", "bots": ["bot-easy"]}
    response = client.post("/games/new/", {"opponents": "ben, Kim Lee <kim@example.org>", **choices})
    game = Game.objects.get()
    assert response.url == game.get_absolute_url()
    assert [seat.name or seat.invited_address for seat in game.ordered_seats] == [
        "Ada",
        "Ben",
        "kim@example.org",
        "bot-easy",
    ]
    assert (game.allowance, game.bank) == (timedelta(hours=12), timedelta(hours=72))
    assert (game.options, game.is_public) == ({"length": "full", "super_bonus": "twelves_or_run"}, False)


def test_an_open_challenge(client):
    client.post("/games/new/", TERMS | {"open_seats": 2})
    assert [seat.was_open for seat in Game.objects.get().ordered_seats] == [False, True, True]


@pytest.mark.parametrize(
    ("choices", "reason"),
    [
        ({"opponents": ","}, "Name an opponent"),
        ({"opponents": 'Be"n'}, "Nobody here is called"),
        ({"opponents": "ada"}, "not yourself"),
        ({"opponents": "kim@"}, "not an e-mail address"),
        ({"opponents": "Ben", "open_seats": 3}, "2 to 4 players, not 5"),
        ({"opponents": "Ben", "open_seats": 1, "is_public": ""}, "must be public"),
        ({"opponents": "Ben", "hours_per_move": 0}, "Give some time"),
        ({"opponents": "Ben", "hours_per_move": "nan"}, "valid choice"),
        ({"opponents": "x" * 1001}, "at most 1000 characters"),
    ],
)
def test_a_refusal_names_the_cause_and_keeps_the_input(client, choices, reason):
    response = client.post("/games/new/", TERMS | choices)
    assert response.status_code == 422
    assert reason in response.text
    assert f'value="{escape(choices["opponents"])}"' in response.text
    assert not Game.objects.exists()
