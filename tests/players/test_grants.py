import pytest

from games import actions
from games.lib.errors import Refused
from games.outbox.models import Mail
from games.players.grants import Grant
from tests.playing import a_legal_move


@pytest.mark.parametrize(
    ("stored", "turns", "only_game"),
    [
        ({"game_id": 7, "turn": 3}, {7: 3}, 7),
        ({"game_id": 7}, {}, 7),
        ({"facts": {"turns": {"7": 3}}}, {7: 3}, 7),
        ({"facts": {"turns": {"7": 3, "8": 1}}}, {7: 3, 8: 1}, None),
        ({"facts": {"club": 7}}, {}, None),
    ],
)
def test_each_shape_of_a_stored_mail_gives_its_turns(ada, stored, turns, only_game):
    grant = Grant.from_mail(Mail(**stored), ada)

    assert (grant.player, grant.turns, grant.only_game_id) == (ada, turns, only_game)


def test_a_grant_needs_no_mail_and_plays_its_turn_once(game, ada):
    grant = Grant(ada, {game.pk: 1})

    def play():
        return actions.play_move(game.pk, grant.player, grant.turn_in(game.pk), a_legal_move(game))

    assert play().turn == 2
    with pytest.raises(Refused, match="already been played"):
        play()


@pytest.mark.parametrize(("game_id", "is_active"), [(8, True), (7, False)])
def test_it_gives_nothing_in_another_game_or_for_a_deactivated_player(ada, game_id, is_active):
    ada.is_active = is_active

    with pytest.raises(Refused) as refusal:
        Grant(ada, {7: 3}).turn_in(game_id)

    assert refusal.value.code == "no_turn"
