import pytest

from games import actions
from games.lib.errors import Forbidden, NotFound
from games.models import Game
from games.visibility import find_game, published_record, sight, visible_games
from tests.playing import fresh, start_game


def test_each_player_sees_their_own_hand_and_others_none(game, ada, ben, cleo):
    hands = [sight(game, viewer).hand for viewer in (ada, ben, cleo, None)]

    assert hands == [*game.position.hands, None, None]


def test_who_has_left_no_longer_sees_the_seats_cards(ada, ben, cleo):
    assert sight(actions.resign(start_game(ada, ben, cleo).pk, ben), ben).hand is None


def test_seed_and_record_wait_for_the_end(game, ada):
    assert sight(game, ada).seed is None
    with pytest.raises(Forbidden):
        published_record(game)

    over = actions.resign(game.pk, ada)

    assert sight(over, None).seed == published_record(over)["seed"] == game.seed


def test_a_sealed_game_reveals_nothing_at_its_end(game, ada, cleo):
    actions.resign(game.pk, ada)
    Game.objects.update(is_sealed=True)

    assert sight(fresh(game), ada).seed is None
    assert not visible_games(cleo).exists()
    with pytest.raises(Forbidden):
        published_record(fresh(game))


def test_a_private_game_exists_for_its_players_alone(ada, ben, cleo):
    game = start_game(ada, ben, is_public=False)

    assert [visible_games(viewer).count() for viewer in (ada, ben, cleo, None)] == [1, 1, 0, 0]
    with pytest.raises(NotFound):
        find_game(game.pk, cleo)


def test_inviting_an_address_does_not_tell_whose_it_is(ada, ben, cleo):
    game = actions.challenge(ada, ["BEN@example.org"], actions.Terms())

    assert [sight(game, viewer).seats[1].label for viewer in (ada, cleo)] == ["ben@example.org", "an invited guest"]
    assert sight(actions.accept(game.pk, ben), cleo).seats[1].label == "Ben"
