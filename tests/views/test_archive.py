import pytest

from games import actions
from games.players.models import Player
from tests.playing import start_game


def finished(host, opponent, **terms):
    game = start_game(host, opponent, **terms)
    actions.resign(game.pk, opponent)
    return game.pk


def listed(client, path):
    return [row.seen.id for row in client.get(path).context["rows"]]


def test_an_empty_archive_says_what_to_do(client, db):
    assert "Start a game" in client.get("/archive/").text


def test_a_players_private_games_are_listed_for_those_who_played(client, ada, ben, game):
    private = finished(ada, ben, is_public=False)
    assert listed(client, "/players/ada/") == [game.pk]
    client.force_login(ben)
    assert listed(client, "/players/ada/") == [game.pk, private]


def test_a_players_page_does_not_tell_whose_an_address_is(client, ada, ben):
    actions.challenge(ada, ["ben@example.org"], actions.Terms())
    client.force_login(ada)
    assert listed(client, "/players/Ben/") == []


def test_a_display_name_stays_text(client, ada):
    Player.objects.update(display_name="<b>Ada</b>")
    page = client.get("/players/Ada/").text
    assert "&lt;b&gt;Ada&lt;/b&gt; (Ada)" in page
    assert "/games/new/?opponent=Ada" in page


@pytest.mark.parametrize("name", ["guest", "Ben", "nobody", "%00"])
def test_guests_and_closed_accounts_have_no_page(client, ada, ben, name):
    guest = actions.challenge(ada, ["kim@example.org"], actions.Terms()).ordered_seats[1].player
    Player.objects.filter(pk=ben.pk).update(is_active=False)
    assert client.get(f"/players/{guest.username if name == 'guest' else name}/").status_code == 404
