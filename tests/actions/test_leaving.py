from datetime import timedelta

import pytest

from games import actions
from games.engine.replay import replay
from games.jobs.sweep import sweep_all
from games.lib.errors import Refused
from tests.mailing import collect, kinds, only
from tests.playing import fresh, play, play_out, start_game


def places(game):
    game = fresh(game)
    assert replay(game.record()).places == [seat.place for seat in game.ordered_seats]
    return [seat.place for seat in game.ordered_seats]


@pytest.mark.slow
def test_with_two_players_a_timeout_loses_on_the_dot(game, ben):
    game = play(game, 10)
    sweep_all(game.deadline - timedelta(seconds=1))
    assert fresh(game).status == "playing"
    collect()

    sweep_all(game.deadline)

    assert places(game) == [2, 1]
    assert "Ada ran out of time." in only(collect(), "finished", ben).text


def test_resigning_out_of_turn_loses(game, ben):
    assert places(actions.resign(game.pk, ben)) == [1, 2]


@pytest.mark.slow
def test_with_three_an_automatic_player_finishes_the_seat_which_ranks_last(ada, ben, cleo):
    game = start_game(ada, ben, cleo)
    collect()

    sweep_all(game.deadline)

    mails = collect()
    assert kinds(mails) == [("ada", "left"), ("ben", "turn")]
    assert "An automatic player finishes Ada's seat." in only(mails, "turn").text
    with pytest.raises(Refused, match="have left"):
        actions.resign(game.pk, ada)
    assert places(play_out(fresh(game)))[0] == 3


def test_leaving_out_of_turn_does_not_touch_the_movers_clock(ada, ben, cleo):
    game = start_game(ada, ben, cleo)

    assert actions.resign(game.pk, cleo).deadline == game.deadline


def test_the_game_ends_with_one_person_left_and_the_first_to_leave_is_last(ada, ben, cleo):
    game = start_game(ada, ben, cleo)
    actions.resign(game.pk, cleo)
    actions.resign(game.pk, ada)

    assert places(game) == [2, 1, 3]


def test_bots_do_not_play_on_alone(ada):
    game = actions.challenge(ada, ["bot-easy", "bot-medium"], actions.Terms())

    assert places(actions.resign(game.pk, ada)) == [3, 1, 1]
