"""A challenge on its page, and resigning."""

import re

import pytest

from games import actions
from tests.playing import fresh


@pytest.fixture
def challenge(ada, ben):
    return actions.challenge(ada, ["Ben"], actions.Terms(), open_seats=1)


def act(client, player, game, action):
    client.force_login(player)
    return client.post(f"{game.get_absolute_url()}{action}/")


@pytest.mark.parametrize(
    ("who", "offered"), [("ada", ["cancel"]), ("ben", ["accept", "decline"]), ("cleo", ["accept"])]
)
def test_each_is_offered_what_they_can_do(request, client, challenge, who, offered):
    client.force_login(request.getfixturevalue(who))
    assert re.findall(r'formaction="/games/\d+/(\w+)/"', client.get(challenge.get_absolute_url()).text) == offered


def test_the_game_starts_with_the_last_seat(client, challenge, ben, cleo):
    act(client, ben, challenge, "accept")
    stamp = client.get(f"/games/{challenge.pk}/stamp/").text
    act(client, cleo, challenge, "accept")
    assert "Ada to move" in client.get(challenge.get_absolute_url()).text
    assert client.get(f"/games/{challenge.pk}/stamp/").text != stamp


@pytest.mark.parametrize(("who", "action"), [("ada", "cancel"), ("ben", "decline")])
def test_calling_it_off(request, client, challenge, cleo, who, action):
    act(client, request.getfixturevalue(who), challenge, action)
    assert "called off" in client.get(challenge.get_absolute_url()).text
    assert act(client, cleo, challenge, "accept").status_code == 409


def test_a_get_changes_nothing(client, challenge, game, ada):
    client.force_login(ada)
    client.get(f"/games/{challenge.pk}/cancel/")
    assert "Resign this game?" in client.get(f"/games/{game.pk}/resign/").text
    assert (fresh(challenge).status, fresh(game).status) == ("waiting", "playing")


def test_an_invited_address_is_shown_to_the_host_alone(client, ada):
    game = actions.challenge(ada, ["new@example.org"], actions.Terms())
    assert "new@example.org" not in client.get(game.get_absolute_url()).text
    client.force_login(ada)
    assert "new@example.org" in client.get(game.get_absolute_url()).text


def test_the_deadline_is_in_my_zone(client, time_machine, challenge, ada, ben, cleo):
    time_machine.move_to("2027-01-04 12:00Z", tick=False)
    type(ada).objects.update(time_zone="Asia/Tokyo")
    for player in (ben, cleo):
        act(client, player, challenge, "accept")
    assert "2 days left, until Wed 6 Jan 2027, 21:00 (Asia/Tokyo)" in client.get(challenge.get_absolute_url()).text
