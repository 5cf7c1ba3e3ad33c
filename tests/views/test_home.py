import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games import actions
from games.actions import Terms
from tests.playing import play, start_game


def listed(response, name):
    return [row.seen.id for row in response.context[name]]


def test_a_stranger_is_shown_how_to_start(client, db):
    assert 'href="/accounts/signup/">Sign up and play' in client.get("/").text


def test_a_player_without_games_is_told_what_to_do(client, ada):
    client.force_login(ada)
    assert "/games/new/?opponent=bot-easy" in client.get("/").text


def test_each_game_is_in_one_list_and_my_turns_go_by_deadline(client, ada, ben, cleo):
    slow, quick = start_game(ada, ben, hours_per_move=72), start_game(ada, ben, hours_per_move=1)
    theirs, over = start_game(ben, ada), start_game(ada, ben)
    actions.resign(over.pk, ben)
    invitation = actions.challenge(ben, ["Ada"], Terms())
    own_challenge = actions.challenge(ada, [], Terms(), open_seats=1)
    open_challenge = actions.challenge(cleo, [], Terms(), open_seats=2)
    actions.challenge(ben, ["Cleo"], Terms())
    client.force_login(ada)
    page = client.get("/")
    assert listed(page, "my_turn") == [quick.pk, slow.pk]
    assert listed(page, "invitations") == [invitation.pk]
    assert listed(page, "waiting") == [theirs.pk, own_challenge.pk]
    assert listed(page, "open_challenges") == [open_challenge.pk]
    assert listed(page, "finished") == [over.pk]


def test_deadlines_are_in_my_zone(client, ada, ben, time_machine):
    time_machine.move_to("2030-01-07T12:00:00+00:00", tick=False)
    ada.time_zone = "Asia/Tokyo"
    ada.save()
    start_game(ada, ben, hours_per_move=24)
    client.force_login(ada)
    assert "<strong>1 day left</strong>, until Tue 8 Jan 2030, 21:00 (Asia/Tokyo)" in client.get("/").text


def test_an_invited_address_is_shown_to_the_host_alone(client, ada, ben):
    actions.challenge(ada, ["kim@example.org"], Terms(), open_seats=1)
    for player, is_shown in ((ada, True), (ben, False)):
        client.force_login(player)
        assert ("kim@example.org" in client.get("/").text) == is_shown


@pytest.mark.parametrize("path", ["/", "/archive/", "/players/Ada/"])
def test_more_games_cost_no_more_queries(client, ada, ben, path):
    client.force_login(ada)
    counts = []
    for _ in range(2):
        play(start_game(ben, ada))
        actions.resign(start_game(ada, ben).pk, ben)
        actions.challenge(ben, ["Ada"], Terms())
        actions.challenge(ben, [], Terms(), open_seats=1)
        with CaptureQueriesContext(connection) as queries:
            assert client.get(path).status_code == 200
        counts.append(len(queries))
    assert counts[0] == counts[1]


def test_an_invitation_can_be_declined_from_the_list_and_an_open_seat_only_taken(client, ada, ben):
    invitation = actions.challenge(ben, ["Ada"], Terms())
    challenge = actions.challenge(ben, [], Terms(), open_seats=1)
    client.force_login(ada)
    offered = re.findall(r'action="/games/(\d+)/(\w+)/"', client.get("/").text)
    assert offered == [(str(invitation.pk), "accept"), (str(invitation.pk), "decline"), (str(challenge.pk), "accept")]
