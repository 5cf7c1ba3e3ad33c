import pytest

from games import actions
from tests.playing import play
from tests.tournaments.running import field_of, running_games, started
from tests.tournaments.views.reading import at, text


@pytest.mark.slow
def test_a_waiting_player_says_ready_once(client, ada):
    tournament = started(ada, field_of(4))
    game = running_games(tournament)[0]
    pages = [f"/games/{game.pk}/", "/", at(tournament)]

    def offers(player):
        client.force_login(player)
        return {"I am ready" in client.get(page).text for page in pages}

    assert (offers(game.people[0]), offers(game.people[1])) == ({False}, {True})
    client.post(f"/games/{game.pk}/ready/")
    assert offers(game.people[1]) == {False}
    assert all(f'href="{at(tournament)}">Spring Open, round 1' in client.get(page).text for page in pages)


@pytest.mark.slow
def test_who_left_a_sealed_game_is_told_that_it_goes_on(client, ada):
    (game,) = running_games(started(ada, field_of(3), is_duplicate=True, table_size=3))
    actions.resign(play(game, 2).pk, game.people[0])
    client.force_login(game.people[0])

    assert all(
        "You have left this game. The others play on." in text(client.get(page)) for page in ("/", f"/games/{game.pk}/")
    )


def test_a_sealed_game_says_when_its_record_comes(client, ada):
    game = running_games(started(ada, field_of(4), is_duplicate=True))[0]
    actions.resign(game.pk, game.people[0])
    client.force_login(game.people[1])

    assert "the record come when the round ends" in text(client.get(f"/games/{game.pk}/"))
