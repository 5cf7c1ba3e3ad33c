import pytest
from django.contrib.auth import get_user

from games import actions
from games.players.accounts import owner_of
from games.players.guests import guest_key
from tests.playing import fresh


@pytest.fixture
def game(ada):
    return actions.challenge(ada, ["kim@example.org"], actions.Terms(is_public=False))


@pytest.fixture
def link(game):
    return f"/games/{game.pk}/invitation/{guest_key(game.ordered_seats[1].player)}/"


def test_opening_the_link_changes_nothing(client, game, link):
    assert "Ada invites you" in client.get(link).text
    assert fresh(game).status == "waiting"
    assert owner_of("kim@example.org") is None
    assert get_user(client).is_anonymous


def test_accepting_makes_the_account_and_logs_in(client, game, link):
    assert client.post(link, {"answer": "accept"}).url == game.get_absolute_url()
    assert get_user(client) == owner_of("kim@example.org")
    assert fresh(game).status == "playing"


def test_declining_makes_no_account(client, game, link):
    assert "The game is off" in client.post(link, {"answer": "decline"}, follow=True).text
    assert client.post(link, {"answer": "accept"}).status_code == 409
    assert owner_of("kim@example.org") is None
    assert get_user(client).is_anonymous


def test_a_used_key_logs_nobody_in(client, game, link):
    client.post(link, {"answer": "accept"})
    client.logout()
    assert client.post(link, {"answer": "accept"}).url == f"/accounts/login/code/?next=/games/{game.pk}/"
    assert get_user(client).is_anonymous


def test_a_key_opens_only_the_guests_own_games(client, ben, link, game):
    other = actions.challenge(ben, [], actions.Terms(), open_seats=1)
    response = client.post(link.replace(f"/games/{game.pk}/", f"/games/{other.pk}/"), {"answer": "accept"})
    assert response.status_code == 404
