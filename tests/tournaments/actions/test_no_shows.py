from datetime import timedelta

import pytest
from django.utils import timezone

from games import actions as game_actions
from games.engine.replay import replay
from games.jobs.sweep import sweep_all
from tests.mailing import answer, collect, only
from tests.playing import fresh, play
from tests.tournaments.running import acts, advanced, field_of, points, running_games, started
from tournaments.models import Sitting

pytestmark = pytest.mark.slow

THREE_DAYS = timedelta(hours=72)


@pytest.fixture
def players(db):
    return field_of(4)


@pytest.fixture
def duel(ada, players):
    return started(ada, players[:2], rounds=1)


def outcomes():
    return list(Sitting.objects.order_by("seat").values_list("outcome", flat=True))


def test_with_no_sign_from_either_both_forfeit_after_72_hours(duel):
    (game,) = running_games(duel)
    assert game.deadline == game.started_at + THREE_DAYS

    sweep_all(game.deadline)

    assert (outcomes(), points(duel)) == (["forfeit_loss"] * 2, {"P1": 0, "P2": 0})
    assert replay(fresh(game).record()).places == [None, None]
    assert advanced(duel).status == "finished"


def test_a_seat_that_had_no_turn_has_missed_nothing(duel, players):
    collect()
    sweep_all(running_games(duel)[0].deadline)

    told = next(mail.text for mail in collect() if mail.to == players[1].email and "did not show" in mail.text)
    assert ("P2 did not show" in told, "Nobody had moved" in told) == (False, True)
    assert list(Sitting.objects.order_by("seat").values_list("is_missed", flat=True)) == [True, False]


def test_saying_ready_wins_by_forfeit(duel, players):
    answer(only(collect(), "round", players[1]), "ready")

    sweep_all(running_games(duel)[0].deadline)

    assert (outcomes(), points(duel)) == (["forfeit_loss", "forfeit_win"], {"P1": 0, "P2": 1})


def test_a_move_is_a_sign_too(duel):
    sweep_all(play(running_games(duel)[0]).deadline)

    assert outcomes() == ["forfeit_win", "forfeit_loss"]


def test_a_later_timeout_is_a_played_loss(duel):
    game = play(running_games(duel)[0], 2)
    assert game.deadline - timezone.now() > timedelta(days=19)

    sweep_all(game.deadline)

    assert (outcomes(), points(duel)) == (["played"] * 2, {"P1": 0, "P2": 1})


def test_a_table_of_four_where_nobody_shows_ends_and_nobody_wins(ada, players):
    tournament = started(ada, players, rounds=1, table_size=4)
    for _ in range(3):
        sweep_all(running_games(tournament)[0].deadline)

    assert (advanced(tournament).status, outcomes()) == ("finished", ["forfeit_loss"] * 4)


def test_two_missed_games_in_a_row_withdraw_a_player_with_notice(ada, players):
    tournament, absent = started(ada, players), players[0]
    for _ in range(2):
        for game in running_games(tournament):
            if absent not in game.people:
                game_actions.resign(game.pk, game.people[0])
            elif game.mover.player == absent:
                game_actions.say_ready(game.pk, game.people[1])
            else:
                play(game)
        collect()
        sweep_all(running_games(tournament)[0].deadline)

    assert "missed two games in a row" in only(collect(), "tournament", absent).text
    assert "missed_two" in acts(tournament)
    assert [absent in game.people for game in running_games(tournament)] == [False]
